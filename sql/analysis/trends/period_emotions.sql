-- One row per period, series, slice and emotion: the long form of periods.
-- Reads: emotions, periods
select
    periods.period,
    periods.series,
    periods.slice,
    emotions.emotion_id,
    emotions.emotion,
    periods.documents,
    first_over_k(case when emotions.emotion_id = $number_k then periods.share_k end) as share,
    first_over_k(case when emotions.emotion_id = $number_k then periods.margin_k end) as margin
from periods
cross join emotions
