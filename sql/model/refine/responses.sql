-- One row per training document: how its scores move along the directions. The second join-and-sum of a round.
-- Reads: residuals, sums
select
    residuals.doc,
    residuals.norm,
    residuals.residual_k,
    coalesce(sums.sum_k, 0) / residuals.norm as response_k
from residuals
left join sums on residuals.doc = sums.doc
