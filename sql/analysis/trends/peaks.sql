-- One row per period in which an emotion tops the periods beside it, and stands clear of its mean over the series.
-- Among hundreds of periods some pass their margin by chance, so it takes one and a half.
-- Each emotion's best peak is chosen before any emotion's second.
-- Reads: period_emotions, $asked_emotion, $fewest_documents, $most_peaks, $step
with compared as (
    select
        *,
        sum(share * documents) over line / sum(documents) over line as usual,
        case when documents >= $fewest_documents then share - 1.5 * margin end as at_least,
        max(at_least) over (
            partition by series, slice, emotion_id
            order by period range between $step preceding and $step following
        ) as best_nearby
    from period_emotions
    where emotion = coalesce($asked_emotion, emotion)
    window line as (partition by series, slice, emotion_id)
),

clear as (
    select
        *,
        at_least - usual as clearance,
        row_number() over (partition by series, slice, emotion_id order by at_least desc, period asc) as place
    from compared
    where at_least = best_nearby and at_least > usual and share > usual + 0.02
),

chosen as (
    select *
    from clear
    order by place = 1 desc, clearance desc, period asc, emotion_id asc
    limit $most_peaks
)

select * exclude (at_least, best_nearby, clearance, place)
from chosen
order by clearance desc, period asc, emotion_id asc
