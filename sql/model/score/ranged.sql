-- One row per scored document: for each emotion, the range that should hold eight in ten such documents' votes.
-- There are none where the method is not the one that was tried, or the documents were too few to try it.
-- Reads: chosen_method, ranges, scores
with placed as (
    select
        scores.doc,
        scores.score_k + ranges.below_k as low_k,
        scores.score_k + ranges.above_k as high_k,
        scores.score_k > ranges.after_k + 1e-9 and scores.score_k <= ranges.upto_k + 1e-9 as fits_k
    from scores
    cross join ranges
    cross join chosen_method
    where chosen_method.is_fitted
)

select
    doc,
    least(greatest(max(case when fits_k then low_k end), 0), 1) as low_k,
    least(greatest(max(case when fits_k then high_k end), 0), 1) as high_k
from placed
group by doc
