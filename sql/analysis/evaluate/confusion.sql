-- One row per method, slice, actual top emotion and predicted one, which is NULL for unscored documents.
-- Reads: outcomes, slices, $methods
select
    outcomes.method,
    slices.slice,
    list_over_k($name_k)[outcomes.actual_id] as actual,
    list_over_k($name_k)[outcomes.predicted_id] as predicted,
    count(*) as documents
from outcomes
inner join slices on outcomes.doc = slices.doc
group by outcomes.method, slices.slice, outcomes.actual_id, outcomes.predicted_id
order by slices.slice, list_position($methods, outcomes.method), outcomes.actual_id, outcomes.predicted_id
