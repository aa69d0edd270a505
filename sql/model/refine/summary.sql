-- One row: the corpus, the penalty λ, and b_k, the intercept that makes the mean score the training mean.
-- Reads: corpus, refined, $penalty
with from_words as (
    select sum(total_x * weight_k) as total_k
    from refined
)

select
    corpus.documents,
    $penalty as penalty,
    corpus.mean_k,
    corpus.mean_k - from_words.total_k / nullif(corpus.documents, 0) as intercept_k
from corpus
cross join from_words
