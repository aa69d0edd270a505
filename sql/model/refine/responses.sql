-- One row per training document: how its scores move along the directions. The second join-and-sum of a round.
-- Here the strengths carry each term's direction.
-- Reads: residuals, strengths
with sums as (
    select
        doc,
        sum(strength * direction_k) as sum_k
    from strengths
    group by doc
)

select
    residuals.doc,
    residuals.norm,
    residuals.residual_k,
    sums.sum_k / residuals.norm as response_k
from residuals
inner join sums on residuals.doc = sums.doc
