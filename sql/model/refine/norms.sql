-- The same as `sums`, where every weight is 0 and so needs no adding up.
-- Reads: sums
select
    doc,
    norm,
    0e0 as sum_k
from sums
