-- One row: b_k, the intercept that keeps the mean error at 0 after the rounds.
-- Reads: mean_error, refined
with from_words as (
    select sum(total_x * weight_k) as total_k
    from refined
)

select mean_error.mean_k - coalesce(from_words.total_k, 0) / nullif(mean_error.documents, 0) as intercept_k
from mean_error
cross join from_words
