-- One row per term: the gradient and direction of the first round, which has no weight or direction to start from.
-- Reads: pull, $penalty
with scaled as (
    select
        *,
        1 / (squared_x + $penalty) as scale
    from pull
)

select
    word_id,
    idf,
    total_x,
    scale,
    0e0 as previous_steepness,
    0e0 as weight_k,
    pull_k as gradient_k,
    scale * pull_k as direction_k
from scaled
