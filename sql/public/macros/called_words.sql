-- One row: the caller's list of words.
-- Reads: called
select
    1 as piece_id,
    1 as doc,
    argument as parts,
    audience
from called
