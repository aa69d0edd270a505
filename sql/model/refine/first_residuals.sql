-- One row per training document: what the start gets wrong, once the intercept has taken the mean.
-- Reads: errors, mean_error
select
    errors.doc,
    errors.norm,
    errors.error_k - mean_error.mean_k as residual_k
from errors
cross join mean_error
