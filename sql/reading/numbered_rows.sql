-- One row per input row to score, numbered from 1. The number is also the id of a row that has none.
select
    input_rows.* exclude (id),
    cast(input_rows.row_id + file_offsets.shift as integer) as doc,
    coalesce(input_rows.id, cast(input_rows.row_id + file_offsets.shift as varchar)) as id
from input_rows
inner join file_offsets on input_rows.row_id >> 32 = file_offsets.file_id
