-- One row per file: what to add to its row ids so that the numbers run on from one file to the next.
with files as (
    select
        row_id >> 32 as file_id,
        max(row_id) as last_row_id,
        max(row_id) % 4294967296 as rows_in_file
    from cells
    group by row_id >> 32
)

select
    file_id,
    cast(sum(rows_in_file) over (order by file_id) - last_row_id as bigint) as shift
from files
