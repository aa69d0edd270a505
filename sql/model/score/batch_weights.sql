-- One row per known term of the scored batch, with the idf of the batch for that of the training documents.
-- Reads: frequencies, weights, $word_key
select
    weights.word_id,
    weights.word,
    frequencies.idf,
    weights.weight_k
from weights
inner join frequencies on weights.$word_key = frequencies.word_id
