-- One row per known term: df_j and idf_j.
-- Reads: corpus, known_terms
select
    known_terms.word_id,
    known_terms.is_pair,
    known_terms.doc_freq,
    ln((1 + corpus.documents) / (1 + known_terms.doc_freq)) + 1 as idf
from known_terms
cross join corpus
