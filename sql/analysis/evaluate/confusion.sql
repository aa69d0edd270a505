-- One row per method, slice, period, actual top emotion and predicted one, which is NULL for unscored documents.
-- Reads: outcomes, placings, $methods
select
    outcomes.method,
    placings.slice,
    placings.period,
    list_over_k($name_k)[outcomes.actual_id] as actual,
    list_over_k($name_k)[outcomes.predicted_id] as predicted,
    count(*) as documents
from outcomes
inner join placings on outcomes.doc = placings.doc
group by outcomes.method, placings.slice, placings.period, outcomes.actual_id, outcomes.predicted_id
order by
    placings.slice, placings.period, list_position($methods, outcomes.method), outcomes.actual_id, outcomes.predicted_id
