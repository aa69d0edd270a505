-- One row per document of a test file that has votes. One with no words is nobody's copy.
-- Reads: profiles, shares
select
    shares.doc,
    shares.published_at,
    coalesce(profiles.words_hash, -shares.doc) as words_hash,
    shares.share_k
from shares
left join profiles on shares.doc = profiles.doc
