-- One row per known term: df_j and idf_j. A pair says again part of what its words say, and so counts less.
-- Reads: corpus, known_terms
select
    known_terms.word_id,
    known_terms.is_pair,
    known_terms.doc_freq,
    (ln((1 + corpus.documents) / (1 + known_terms.doc_freq)) + 1)
    * case when known_terms.is_pair then 0.7 else 1 end as idf
from known_terms
cross join corpus
