-- One row per word: P(k|j), the mean of its documents' shares, each weighted by the word's frequency there.
-- A document's shares add up to 1, so dividing by the weights is dividing by the sum over emotions.
select
    counts.word_id,
    sum(counts.n / training.words * training.share_k) / sum(counts.n / training.words) as probability_k
from counts
inner join training on counts.doc = training.doc
where not counts.is_pair
group by counts.word_id
