-- One row per id in the input: the last row that has it wins.
-- Reads: ids
select
    id,
    max(row_id) as row_id,
    count(*) as id_rows,
    min(file_id) <> max(file_id) as shared_by_files
from ids
group by id
