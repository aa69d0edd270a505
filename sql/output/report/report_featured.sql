-- One row per period and emotion whose stories the report quotes: the peaks, and each period's leading emotion.
-- Reads: leading_emotions, peaks
select * from peaks
union all by name
select leading_emotions.*
from leading_emotions
anti join peaks on leading_emotions.period = peaks.period and leading_emotions.emotion = peaks.emotion
