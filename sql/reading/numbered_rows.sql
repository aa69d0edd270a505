-- One row per input row to score. Its number is also the id of a row that has none.
-- Reads: input_rows
select
    * exclude (id),
    cast(row_id as integer) as doc,
    coalesce(id, cast(row_id as varchar)) as id
from input_rows
