-- One row per term of refined.
-- Reads: model
select
    word_id,
    word,
    doc_freq,
    idf,
    refined_k as weight_k
from model
where refined_1 is not null
