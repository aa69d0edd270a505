-- No rows, in the shape of the held-out scores: there were too few documents for a trial.
-- Reads: training
select
    share_k,
    share_k as score_k
from training
where false
