-- One row per term before the first round: no weight, and no direction to carry on in.
-- Reads: frequencies
select
    word_id,
    idf,
    0e0 as total_x,
    0e0 as steepness,
    0e0 as direction_k,
    0e0 as weight_k
from frequencies
