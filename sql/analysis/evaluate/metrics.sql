-- One row per method, slice and period.
-- A document with no scores counts as 0 and as a miss; an undefined correlation as 0.
-- Reads: outcomes, placings
with totals as (
    select
        outcomes.method,
        placings.slice,
        placings.period,
        count(*) as documents,
        count(*) - count(outcomes.place) as unscored,
        count(outcomes.place) - count(outcomes.pearson) as undefined,
        avg(coalesce(outcomes.pearson, 0)) as pearson,
        count(*) filter (where outcomes.place = 1) / count(*) as accuracy,
        count(*) filter (where outcomes.place <= 2) / count(*) as top2,
        count(*) filter (where outcomes.place <= 3) / count(*) as top3,
        avg(outcomes.in_range) as in_range,
        avg(outcomes.range_width) as range_width,
        least(var_pop(outcomes.score_k), var_pop(outcomes.share_k)) as spread_k,
        corr(outcomes.score_k, outcomes.share_k) as corr_k
    from outcomes
    inner join placings on outcomes.doc = placings.doc
    group by outcomes.method, placings.slice, placings.period
)

-- The baseline's answer differs only between folds, which says nothing of a document.
select
    *,
    if(method <> 'baseline' and spread_k > 1e-24 and isfinite(corr_k), corr_k, 0) as across_k
from totals
