-- One row per emotion: its predicted share, or NULL if no word is known.
-- Reads: emotions, scores
with one_row as (
    select max(score_k) as score_k
    from scores
)

select
    emotions.emotion,
    first_over_k(case when emotions.emotion_id = $number_k then one_row.score_k end) as probability
from one_row
cross join emotions
order by emotions.emotion_id
