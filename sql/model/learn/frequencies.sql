-- One row per term of the training documents: df_j and idf_j.
-- Most pairs occur in one document. They would fill the dictionary and predict nothing.
-- Reads: corpus, counts, training
with held as (
    select
        counts.word_id,
        counts.is_pair,
        count(*) as doc_freq
    from counts
    inner join training on counts.doc = training.doc
    group by counts.word_id, counts.is_pair
)

select
    held.word_id,
    held.is_pair,
    held.doc_freq,
    ln((1 + corpus.documents) / (1 + held.doc_freq)) + 1 as idf
from held
cross join corpus
where not held.is_pair or held.doc_freq > 1
