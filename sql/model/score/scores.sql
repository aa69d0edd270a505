-- One row per document with a known word: score(k|d), for every method.
-- Only refined has an intercept, and only its scores can fall below zero.
-- Reads: matches, summary, $chosen
with sums as (
    select
        doc,
        max(case when $chosen = 'refined' then 1 else 0 end) as has_intercept,
        sum(case when is_word then n else 0 end) as known_words,
        sqrt(sum(strength * strength)) as norm,
        sum(strength * weight_k) as sum_k
    from matches
    group by doc
),

unscaled as (
    select
        sums.doc,
        sums.known_words,
        sums.norm,
        sums.has_intercept * summary.intercept_k as start_k,
        sums.has_intercept * summary.intercept_k + sums.sum_k / sums.norm as raw_k
    from sums
    cross join summary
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
