-- One row per period, series and slice, as users get it when they ask about one emotion.
-- Reads: period_emotions, $asked_column, $asked_emotion
select
    period_emotions.period,
    period_emotions.series,
    period_emotions.slice,
    period_emotions.documents,
    period_emotions.share as $asked_column,
    period_emotions.margin
from period_emotions
where period_emotions.emotion = $asked_emotion
order by period_emotions.series <> 'voted', period_emotions.series, period_emotions.slice, period_emotions.period
