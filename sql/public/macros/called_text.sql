-- One row: the caller's text.
-- Reads: called
select
    1 as doc,
    argument as text
from called
where is_checked
