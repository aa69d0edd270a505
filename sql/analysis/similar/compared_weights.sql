-- One row per word that texts are compared by: those of the training documents, with no pair and none of a lexicon's.
-- Reads: model
select
    word_id,
    word,
    idf,
    0e0 as weight_k
from model
where doc_freq > 0 and not is_pair
