-- One row per emotion: its predicted share, and the range that should hold eight in ten such texts' votes.
-- Reads: emotions, ranged, scores
with one_row as (
    select
        max(scores.score_k) as score_k,
        max(ranged.low_k) as low_k,
        max(ranged.high_k) as high_k
    from scores
    left join ranged on scores.doc = ranged.doc
)

select
    emotions.emotion,
    first_over_k(case when emotions.emotion_id = $number_k then one_row.score_k end) as probability,
    first_over_k(case when emotions.emotion_id = $number_k then one_row.low_k end) as low,
    first_over_k(case when emotions.emotion_id = $number_k then one_row.high_k end) as high
from one_row
cross join emotions
order by emotions.emotion_id
