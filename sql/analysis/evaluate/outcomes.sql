-- One row per test document for one method: its correlation, and the place of the actual top emotion in the prediction.
-- A tie in the votes counts for each tied emotion. A tie in the prediction goes to the first in the declared order.
-- Reads: correlations, ranged, $method
with tops as (
    select
        correlations.*,
        max_over_k(correlations.share_k) as top_share,
        max_over_k(correlations.score_k) - 1e-12 as top_score,
        sum_over_k(cast(correlations.share_k between ranged.low_k and ranged.high_k as integer)) as votes_in_range,
        sum_over_k(ranged.high_k - ranged.low_k) as total_width
    from correlations
    left join ranged on correlations.doc = ranged.doc
),

best as (
    select
        *,
        max_over_k(case when share_k = top_share then score_k end) - 1e-12 as best_score
    from tops
),

named as (
    select
        *,
        first_over_k(case when score_k >= top_score then $number_k end) as predicted_id,
        coalesce(
            first_over_k(case when share_k = top_share and score_k >= best_score then $number_k end),
            first_over_k(case when share_k = top_share then $number_k end)
        ) as actual_id
    from best
)

select
    $method as method,
    doc,
    share_k,
    score_k,
    pearson,
    predicted_id,
    actual_id,
    votes_in_range / $emotion_count as in_range,
    total_width / $emotion_count as range_width,
    1 + sum_over_k(cast(score_k >= best_score + if($number_k < actual_id, 0, 2e-12) as integer)) as place
from named
