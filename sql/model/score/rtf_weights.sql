-- One row per word of rtf, or of one of its prunings. These methods have no idf.
-- Reads: model, $kept
select
    word_id,
    word,
    doc_freq,
    1e0 as idf,
    rtf_k as weight_k
from model
where rtf_1 is not null and $kept
