-- One row per term: the direction of this round of conjugate gradient, preconditioned by the diagonal.
-- Reads: previous, pull, $penalty
with gradients as (
    select
        pull.word_id,
        previous.idf,
        pull.total_x,
        1 / (pull.squared_x + $penalty) as scale,
        previous.steepness as previous_steepness,
        previous.direction_k as previous_k,
        previous.weight_k,
        pull.pull_k - $penalty * previous.weight_k as gradient_k
    from pull
    inner join previous on pull.word_id = previous.word_id
),

overall as (
    select
        sum(scale * sum_over_k(gradient_k * gradient_k)) as steepness,
        nullif(max(previous_steepness), 0) as previous_steepness
    from gradients
),

conjugate as (
    select
        steepness,
        coalesce(steepness / previous_steepness, 0) as momentum
    from overall
)

select
    gradients.word_id,
    gradients.idf,
    gradients.total_x,
    conjugate.steepness,
    gradients.weight_k,
    gradients.scale * gradients.gradient_k + conjugate.momentum * gradients.previous_k as direction_k
from gradients
cross join conjugate
