-- One row per document and category: z_i = Σ_j x_ij · L_j. A missing row is 0.
-- Reads: features, lexicon_values
select
    features.doc,
    lexicon_values.category_id,
    sum(features.x * lexicon_values.value) as z
from features
inner join lexicon_values on features.word_id = lexicon_values.word_id
group by features.doc, lexicon_values.category_id
