-- One row: how steeply the error falls along this round's gradients, and so how much of the last direction to carry on.
-- Reads: gradients
with totals as (
    select
        sum(scale * sum_over_k(gradient_k * gradient_k)) as steepness,
        nullif(max(previous_steepness), 0) as previous_steepness
    from gradients
)

select
    steepness,
    coalesce(steepness / previous_steepness, 0) as momentum
from totals
