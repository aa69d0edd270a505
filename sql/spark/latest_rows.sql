-- One row per document of a Spark load. The database is new, so each is added.
-- Reads: input_rows, latest
select
    'added' as change,
    input_rows.row_id as doc,
    latest.shared_by_files,
    case when input_rows.words > 0 then '' end as text,  -- the executors hand back only its hash
    input_rows.*
from input_rows
inner join latest on input_rows.row_id = latest.row_id
