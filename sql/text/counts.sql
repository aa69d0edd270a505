-- One row per document and term: n_ij.
-- Reads: occurrences
select
    doc,
    word_id,
    is_pair,
    cast(count(*) as integer) as n
from occurrences
group by doc, word_id, is_pair
