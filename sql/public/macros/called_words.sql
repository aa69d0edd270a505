-- One row: the caller's list of words.
-- Reads: called
select
    1 as piece_id,
    argument as parts
from called
where is_checked
