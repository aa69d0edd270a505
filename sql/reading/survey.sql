-- One row: the first input row with each fault, and which slower steps the input needs. One pass serves them all.
-- Reads: iso_dated, $has_point, $most_bytes
select
    min(row_id) filter (strlen(text) > $most_bytes) as too_long,
    min(row_id) filter (id is null) as without_id,
    min(row_id) filter (misfit is not null) as misfit,
    count(date_cell) > count(iso_date) as has_spelled_dates,
    coalesce(bool_or($has_point), false) as has_points
from iso_dated
