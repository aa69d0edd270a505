-- One row per term: the direction of the first round, which starts from no weight and carries on from no direction.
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
    0e0 as weight_k,
    pull_k as gradient_k,
    scale * pull_k as direction_k
from scaled
