-- One row per emotion.
-- Reads: emotions, summary
with long_form as (
    select
        emotions.*,
        first_over_k(case when emotions.emotion_id = $number_k then summary.mean_k end) as mean_share,
        first_over_k(case when emotions.emotion_id = $number_k then summary.intercept_k end) as intercept
    from emotions
    cross join summary
)

select
    emotion,
    emotion_id as position,  -- Its place in the declared order, from 1
    mean_share,  -- Its mean share of a training document's votes
    intercept  -- Where the method refined starts, before any word
from long_form
