-- One row per input row and stored document, with its text. The stored rows count down from -1.
-- Reads: input_rows, stored
select
    row_id,
    text
from input_rows
union all
select
    -doc as row_id,
    text
from stored
