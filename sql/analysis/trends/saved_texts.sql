-- One row per distinct text of the saved predictions, numbered.
-- Reads: saved
select
    row_number() over () as doc,
    text
from saved
group by text
