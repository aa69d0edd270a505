-- One row per test document for one method: its correlation, and the place of the actual top emotion in the prediction.
-- A tie in the votes counts for each tied emotion. A tie in the prediction goes to the first in the declared order.
with tops as (
    select
        correlations.*,
        max_over_k(correlations.share_k) as top_share,
        max_over_k(correlations.score_k) - 1e-12 as top_score
    from correlations
),

best as (
    select
        tops.*,
        max_over_k(case when tops.share_k = tops.top_share then tops.score_k end) - 1e-12 as best_score
    from tops
),

named as (
    select
        best.*,
        first_over_k(case when best.score_k >= best.top_score then $number_k end) as predicted_id,
        coalesce(
            first_over_k(case when best.share_k = best.top_share and best.score_k >= best.best_score then $number_k end),
            first_over_k(case when best.share_k = best.top_share then $number_k end)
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
    1 + sum_over_k(cast(score_k >= best_score + if($number_k < actual_id, 0, 2e-12) as integer)) as place
from named
