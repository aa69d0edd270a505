-- One row per word of the lexicons: its starting weights, L_j · V.
-- Reads: category_weights, lexicon_values
select
    lexicon_values.word_id,
    sum(lexicon_values.value * category_weights.weight_k) as weight_k
from lexicon_values
inner join category_weights on lexicon_values.category_id = category_weights.category_id
group by lexicon_values.word_id
