-- One row per method, slice and period of an evaluation to save.
-- Reads: by_method, $saved_as, $saved_at, $tested_on
select
    $saved_as as name,
    $saved_at as saved_at,
    $tested_on as tested_on,
    by_method.*
from by_method
