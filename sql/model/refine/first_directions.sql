-- One row per term: the direction of the first round, which starts from no weight and carries on from no direction.
-- Reads: pull, $penalty
select
    word_id,
    idf,
    total_x,
    1 / (squared_x + $penalty) as scale,
    0e0 as weight_k,
    pull_k as gradient_k,
    pull_k / (squared_x + $penalty) as direction_k
from pull
