-- One row per day, series and emotion.
select
    periods.period as day,  -- The day of publication
    periods.series,
    emotions.emotion,
    first_over_k(if(emotions.emotion_id = $number_k, periods.share_k, null)) as share,  -- Its documents' mean share
    periods.documents  -- How many documents the day has in this series
from periods
cross join emotions
