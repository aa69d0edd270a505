-- The known terms, and those that only a lexicon has, which no document has.
-- Reads: known_terms, lexicon_weights
select
    coalesce(known_terms.word_id, lexicon_weights.word_id) as word_id,
    known_terms.is_pair,
    coalesce(known_terms.doc_freq, 0) as doc_freq
from known_terms
full join lexicon_weights on known_terms.word_id = lexicon_weights.word_id
