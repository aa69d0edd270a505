-- One row per method, slice and period: its mean Pearson less the baseline's, paired by document, and the 95% margin.
-- The copies of a text are one piece of evidence, not several.
-- Reads: outcomes, placings
with plain as (
    select *
    from outcomes
    where method = 'baseline'
),

by_text as (
    select
        outcomes.method,
        placings.slice,
        placings.period,
        count(*) as documents,
        sum(coalesce(outcomes.pearson, 0) - coalesce(plain.pearson, 0)) as difference
    from outcomes
    inner join plain on outcomes.doc = plain.doc
    inner join placings on outcomes.doc = placings.doc
    where outcomes.method <> 'baseline'
    group by outcomes.method, placings.slice, placings.period, placings.words_hash
),

totals as (
    select
        method,
        slice,
        period,
        nullif(count(*) - 1, 0) as freedom,
        sum(documents) as tested,
        sum(difference) / sum(documents) as gain,
        sum(difference * difference) - 2 * gain * sum(difference * documents)
        + gain * gain * sum(documents * documents) as squares
    from by_text
    group by method, slice, period
)

select
    method,
    slice,
    period,
    gain,
    (1.96 + 2.4 / freedom + 3 / power(freedom, 2) + 5.3 / power(freedom, 4))  -- Student's t, to within 1%
    * sqrt(greatest(squares, 0) * (freedom + 1) / freedom) / tested as margin
from totals
