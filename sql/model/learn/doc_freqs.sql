-- One row per term of the training documents: df_j, how many of them have it.
-- Reads: counts, training
select
    counts.word_id,
    counts.is_pair,
    count(*) as doc_freq
from counts
inner join training on counts.doc = training.doc
group by counts.word_id, counts.is_pair
