-- One row per word: the grouped sums of its documents' shares, plain and weighted by the word's frequency there.
-- Reads: counts, training
with held as (
    select
        counts.word_id,
        counts.n / training.words as tf,
        training.share_k
    from counts
    inner join training on counts.doc = training.doc
    where not counts.is_pair
)

select
    word_id,
    count(*) as doc_freq,
    sum(share_k) as total_k,
    sum(tf * share_k) as mass_k
from held
group by word_id
