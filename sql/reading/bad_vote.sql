-- The first vote that is negative, not finite or not a number.
-- Reads: counted
select
    row_id,
    bad_number,
    list_over_k(cell_k)[bad_number] as cell
from counted
where bad_number is not null
order by row_id
limit 1
