-- One row per period, series and slice: the emotion asked about, or else the one furthest above its training mean.
-- Reads: emotion_means, period_emotions, $asked_emotion
select
    period_emotions.*,
    coalesce(emotion_means.mean_share, 0) as usual
from period_emotions
left join emotion_means on period_emotions.emotion = emotion_means.emotion
where period_emotions.emotion = coalesce($asked_emotion, period_emotions.emotion)
qualify row_number() over (
    partition by period_emotions.period, period_emotions.series, period_emotions.slice
    order by round(period_emotions.share - usual, 12) desc, period_emotions.share desc, period_emotions.emotion_id asc
) = 1
