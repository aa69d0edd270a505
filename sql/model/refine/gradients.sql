-- One row per term, in a later round: which way its weights lower the penalized squared error fastest.
-- Reads: previous, pull, $penalty
select
    pull.word_id,
    pull.idf,
    pull.total_x,
    previous.scale,
    previous.steepness as previous_steepness,
    previous.direction_k as previous_k,
    previous.weight_k,
    pull.pull_k - $penalty * previous.weight_k as gradient_k
from pull
inner join previous on pull.word_id = previous.word_id
