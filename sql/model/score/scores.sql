-- One row per document with a known word: score(k|d), for every method.
-- Only a fitted method has an intercept, and only its scores can fall below zero.
-- Reads: chosen_method, summary, sums
with started as (
    select
        sums.*,
        case when chosen_method.is_fitted then summary.intercept_k + sums.offset_k else 0 end as start_k
    from sums
    cross join summary
    cross join chosen_method
),

unscaled as (
    select
        started.*,
        started.start_k + started.sum_k / started.norm as raw_k
    from started
),

totalled as (
    select
        unscaled.*,
        sum_over_k(greatest(unscaled.raw_k, 0)) as total
    from unscaled
)

select
    totalled.*,
    greatest(totalled.raw_k, 0) / totalled.total as score_k
from totalled
