-- One row per method, slice, period and emotion: Pearson across the scored documents.
-- Reads: emotions, metrics, $methods
select
    metrics.method,
    metrics.slice,
    metrics.period,
    emotions.emotion,
    first_over_k(case when emotions.emotion_id = $number_k then metrics.across_k end) as pearson
from metrics
cross join emotions
order by metrics.slice, metrics.period, list_position($methods, metrics.method), emotions.emotion_id
