-- One row per document that has words: how many.
select
    doc,
    cast(sum(n) as integer) as words
from counts
where not is_pair
group by doc
