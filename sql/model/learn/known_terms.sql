-- One row per term that is learned.
-- Most pairs occur in one document: they would fill the dictionary and predict nothing.
-- Reads: doc_freqs
select
    word_id,
    is_pair,
    doc_freq
from doc_freqs
where not is_pair or doc_freq > 1
