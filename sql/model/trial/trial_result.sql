-- One row: how well some settings do on the held-out documents. Rounding must not decide between two of them.
-- Reads: held_out
select round(sum(coalesce(pearson, 0)), 6) as total_pearson
from held_out
