-- One row per file: what to add to its row ids so that the numbers run on from one file to the next.
with files as (
    select
        row_id >> 32 as file_id,
        max(row_id) - (file_id << 32) as rows_in_file
    from cells
    group by file_id
)

select
    file_id,
    cast(sum(rows_in_file) over (order by file_id) - rows_in_file - (file_id << 32) as bigint) as shift
from files
