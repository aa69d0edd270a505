-- One row per entry of a long lexicon, with a number per category: 0 where it has no row. Here k is a category.
-- Reads: long_cells
select
    min(row_id) as row_id,
    entry,
    max(idf) as idf,
    list_over_k(coalesce(avg(case when category = $name_k then value end), 0)) as numbers
from long_cells
group by entry
