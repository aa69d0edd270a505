-- One row per document that was to be tested on: its slice and period, and which other documents are its copies.
-- Reads: candidates, slices, $every
select
    candidates.doc,
    candidates.words_hash,
    slices.slice,
    cast(date_trunc(cast($every as varchar), candidates.published_at) as date) as period
from candidates
left join slices on candidates.doc = slices.doc
