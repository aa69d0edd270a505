-- One row per known term of the scored batch, with the idf of the batch for that of the training documents.
-- Reads: frequencies, model
select
    model.word_id,
    model.word,
    frequencies.idf,
    model.kept_by_max,
    model.kept_by_ave,
    model.kept_by_min,
    model.rtf_k,
    model.amplified_k,
    model.refined_k
from model
inner join frequencies on model.word_id = frequencies.word_id
