-- One row per training document: what this round still gets wrong. The intercept takes the mean, so they stay centred.
select
    residuals.doc,
    residuals.residual_k - step.size * (responses.response_k - step.mean_response_k) as residual_k
from residuals
inner join responses on residuals.doc = responses.doc
cross join step
