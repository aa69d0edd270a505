-- The summary where there is no training document: the lexicon's own means and intercepts, if it has any.
-- Reads: summary, $intercept_k, $mean_k
select
    summary.* replace (
        cast(null as double) as penalty,
        $mean_k / sum_over_k($mean_k) as mean_k,
        $intercept_k as intercept_k
    )
from summary
