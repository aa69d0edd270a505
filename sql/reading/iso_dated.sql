-- One row per input row, with its date if that is plain ISO. Most are, and need no more work.
-- A cast would drop an offset and take 21-05-05 for the year 21, so the shape is checked first.
-- Reads: counted, $time_zone
select
    *,
    try_cast(
        if(
            date_cell like '____-__-__' or ($time_zone is null and date_cell like '____-__-_____:__:__'),
            date_cell, null
        ) as timestamp
    ) as iso_date
from counted
