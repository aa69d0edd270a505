-- One row per category of a long lexicon, in the order in which they first come. Only our own have the rest.
-- Reads: long_cells
select
    category,
    max(intercept) as intercept,
    max(mean_share) as mean_share,
    max(tokenizer) as tokenizer,
    min(row_id) filter (where entry is null or category is null or not coalesce(isfinite(value), false)) as bad_row
from long_cells
group by category
order by min(row_id)
