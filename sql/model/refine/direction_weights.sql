-- One row per term, with this round's direction in the place of its weights.
-- Reads: directions
select
    word_id,
    idf,
    direction_k as weight_k
from directions
