-- One row per scored document: its top emotion, and the one furthest above its training mean.
-- A tie goes to the first emotion in the declared order, and rounding must not break one.
-- Reads: scores, summary
with tops as (
    select
        scores.doc,
        scores.known_words,
        scores.score_k,
        scores.score_k - summary.mean_k as excess_k,
        max_over_k(scores.score_k) - 1e-12 as top_score,
        max_over_k(scores.score_k - summary.mean_k) - 1e-12 as top_excess
    from scores
    cross join summary
)

select
    tops.doc,
    tops.known_words,
    tops.score_k,
    first_over_k(case when tops.score_k >= tops.top_score then $name_k end) as dominant,
    first_over_k(case when tops.excess_k >= tops.top_excess then $name_k end) as distinctive
from tops
