-- One row per input row, with its hashed id.
-- Reads: ids, input_rows
select input_rows.* replace (ids.id as id)
from input_rows
inner join ids on input_rows.row_id = ids.row_id
