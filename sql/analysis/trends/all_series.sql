-- One row per loaded document, with its voted shares, and per saved prediction.
-- Reads: saved, shares, stored
select
    'voted' as series,
    stored.*,
    shares.share_k
from stored
left join shares on stored.doc = shares.doc
union all by name
select
    saved.name as series,
    saved.*,
    saved.score_k as share_k
from saved
