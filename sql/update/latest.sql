-- One row per id in the input: the last row that has it wins.
select
    id,
    max(row_id) as row_id,
    min(row_id) >> 32 <> max(row_id) >> 32 as shared_by_files
from ids
group by id
