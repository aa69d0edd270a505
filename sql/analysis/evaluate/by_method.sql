-- One row per method and slice, as users get it.
-- Reads: metrics, $methods
select
    method,
    slice,
    documents,
    unscored,
    pearson,
    accuracy,
    top2,
    top3,
    sum_over_k(across_k) / $emotion_count as emotion_pearson,
    undefined
from metrics
order by slice, list_position($methods, method)
