-- One row per day, series and emotion.
-- Reads: emotions, periods
select
    periods.period as day,  -- The day of publication
    periods.series,
    emotions.emotion,
    first_over_k(case when emotions.emotion_id = $number_k then periods.share_k end) as share,  -- The day's mean
    periods.documents  -- How many documents the day has in this series
from periods
cross join emotions
