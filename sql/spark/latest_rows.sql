-- One row per document of a Spark load. The database is new, so each is added.
-- Reads: input_rows, latest
select
    'added' as change,
    input_rows.row_id as doc,
    latest.shared_by_files,
    input_rows.*
from input_rows
inner join latest on input_rows.row_id = latest.row_id
