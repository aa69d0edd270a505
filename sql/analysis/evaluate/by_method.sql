-- One row per method, slice and period, as users get it. What was to be tested on and was not, the model had seen.
-- Reads: gains, metrics, placings, $methods
with planned as (
    select
        slice,
        period,
        count(*) as documents
    from placings
    group by slice, period
)

select
    metrics.method,
    metrics.slice,
    metrics.period,
    metrics.documents,
    metrics.unscored,
    metrics.pearson,
    metrics.accuracy,
    metrics.top2,
    metrics.top3,
    sum_over_k(metrics.across_k) / $emotion_count as emotion_pearson,
    metrics.undefined,
    planned.documents - metrics.documents as seen,
    gains.gain,
    gains.margin,
    metrics.in_range,
    metrics.range_width
from metrics
inner join planned
    on (metrics.slice is not distinct from planned.slice) and (metrics.period is not distinct from planned.period)
left join gains
    on
        metrics.method = gains.method
        and (metrics.slice is not distinct from gains.slice) and (metrics.period is not distinct from gains.period)
order by metrics.slice, metrics.period, list_position($methods, metrics.method)
