-- One row per test document: the Pearson correlation of its scores with its shares.
-- Both sum to 1, so both have the mean 1 / K. It is NULL with no scores, or where either side is flat.
-- Reads: answers, scores
with centred as (
    select
        answers.doc,
        answers.share_k,
        scores.score_k,
        answers.share_k - 1 / $emotion_count as actual_k,
        scores.score_k - 1 / $emotion_count as predicted_k
    from answers
    left join scores on answers.doc = scores.doc
),

products as (
    select
        doc,
        share_k,
        score_k,
        sum_over_k(actual_k * predicted_k) as together,
        sum_over_k(actual_k * actual_k) as actual,
        sum_over_k(predicted_k * predicted_k) as predicted
    from centred
)

select
    doc,
    share_k,
    score_k,
    case when actual > 1e-24 and predicted > 1e-24 then together / sqrt(actual * predicted) end as pearson
from products
