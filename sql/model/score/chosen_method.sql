-- One row: how the chosen method computes a term's strength, and whether it has an intercept.
-- Reads: choice, $amplified_methods, $amplify, $damping_methods, $fitted_methods
select
    method_id,
    method_id in ($damping_methods) as damps_counts,
    method_id in ($fitted_methods) as is_fitted,
    case when method_id in ($amplified_methods) then $amplify else 1 end as exponent
from choice
