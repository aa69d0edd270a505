-- One row per word: P(k|j) with each document weighted by (tf · idf) ^ amplify.
-- A word's idf is the same in all its documents and cancels, so with amplify = 1 this is rtf, and is not summed again.
-- Reads: counts, training, $amplify
with amplified as (
    select
        counts.word_id,
        power(counts.n / training.words, $amplify) as weight,
        training.share_k
    from counts
    inner join training on counts.doc = training.doc
    where not counts.is_pair and $amplify <> 1
)

select
    word_id,
    sum(weight * share_k) / sum(weight) as probability_k
from amplified
group by word_id
