-- One row per day, series and emotion.
-- Reads: period_emotions
select
    period as day,  -- The day of publication
    series,
    emotion,
    share,  -- The day's mean
    documents,  -- How many documents the day has in this series
    margin  -- The 95% margin of the day's mean
from period_emotions
