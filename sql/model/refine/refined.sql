-- One row per term: w_jk after this round's step.
-- Reads: directions, step
select
    directions.word_id,
    directions.idf,
    directions.total_x,
    directions.scale,
    step.steepness,
    directions.direction_k,
    directions.weight_k + step.size * directions.direction_k as weight_k
from directions
cross join step
