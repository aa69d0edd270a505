-- One row per term: w⁰, which is 0 where the lexicons lack it.
-- Reads: frequencies, lexicon_weights
select
    frequencies.word_id,
    frequencies.idf,
    coalesce(lexicon_weights.weight_k, 0) as weight_k
from frequencies
left join lexicon_weights on frequencies.word_id = lexicon_weights.word_id
