-- One row: the caller's text, and whose readers it is for.
-- Reads: called
select
    1 as doc,
    argument as text,
    audience
from called
