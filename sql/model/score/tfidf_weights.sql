-- One row per word of tfidf.
-- Reads: model
select
    word_id,
    word,
    doc_freq,
    idf,
    coalesce(amplified_k, rtf_k) as weight_k
from model
where rtf_1 is not null
