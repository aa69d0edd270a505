-- One row per term before the first round, with no weight.
-- Reads: frequencies
select
    word_id,
    idf,
    0e0 as weight_k
from frequencies
