-- One row: whether a column could be the id. It is never empty, and its values and the texts go nearly one to one.
-- Reads: input_rows, stored, $candidate
with cells_and_texts as (
    select
        $candidate as cell,
        text_hash
    from input_rows
    union all
    select
        $candidate as cell,
        text_hash
    from stored
    where $candidate is not null
)

select
    count(cell) = count(*)
    and least(count(distinct cell), count(distinct text_hash))
    >= 0.8 * count(distinct hash(cell, text_hash)) as could_be_id
from cells_and_texts
