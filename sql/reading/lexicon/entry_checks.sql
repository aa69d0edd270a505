-- One row: how many entries a lexicon has, its least number, and its first row that lacks a number.
-- Reads: entry_rows, $width
select
    count(*) as entries,
    min(list_min(numbers)) as least_number,
    min(row_id) filter (
        where coalesce(list_count(numbers) <> $width or not isfinite(list_sum(numbers)), true)
    ) as bad_row
from entry_rows
