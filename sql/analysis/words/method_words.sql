-- One row per word that a method uses, with that method's values where dictionary_wide reads those of rtf.
-- Reads: matches
select
    word,
    is_pair,
    doc_freq,
    weight_k as rtf_k
from matches
