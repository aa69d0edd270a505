-- One row: the intercept before the first round.
-- Reads: errors
select
    count(*) as documents,
    avg(error_k) as mean_k
from errors
