-- One row: N, and the training mean of each emotion.
-- Reads: training
select
    count(*) as documents,
    avg(share_k) as mean_k
from training
