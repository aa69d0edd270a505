-- The first vote such as 1.203, in a file where no other fraction shows whether the point separates thousands.
-- Reads: cells
with fractions as (
    select
        file_id,
        row_id,
        generate_subscripts(list_over_k(cell_k), 1) as emotion_id,
        unnest(list_over_k(cell_k)) as cell
    from cells
    where any_over_k(contains(cell_k, '.'))
)

select
    min(row_id) as first_row,
    arg_min(emotion_id, row_id) as emotion_id,
    arg_min(cell, row_id) as cell
from fractions
where contains(cell, '.')
group by file_id
having bool_and(regexp_full_match(cell, '[1-9]\d{0,2}\.\d{3}'))
order by first_row
limit 1
