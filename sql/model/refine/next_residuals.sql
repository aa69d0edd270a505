-- One row per training document: what this round still gets wrong. The intercept takes the mean, so they stay centred.
-- Reads: responses, step
select
    responses.doc,
    responses.norm,
    responses.residual_k - step.size * (responses.response_k - step.mean_response_k) as residual_k
from responses
cross join step
