-- One row per term: w⁰, and what the rounds added to it.
-- Reads: refined, starting_weights
select
    starting_weights.word_id,
    starting_weights.idf,
    starting_weights.weight_k + coalesce(refined.weight_k, 0) as weight_k
from starting_weights
left join refined on starting_weights.word_id = refined.word_id
