-- One row per document that has words: how many.
-- Reads: counts
select
    doc,
    cast(sum(n) as integer) as words
from counts
where not is_pair
group by doc
