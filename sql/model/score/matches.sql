-- One row per term of a document that has weights: how strongly it speaks there, beside those weights.
-- Reads: damped_counts, weights, $word_key
select
    damped_counts.doc,
    damped_counts.n,
    damped_counts.chosen_id,
    not damped_counts.is_pair as is_word,
    case
        when damped_counts.exponent = 1 then damped_counts.damped * weights.idf
        else power(damped_counts.damped * weights.idf, damped_counts.exponent)
    end as strength,
    weights.*
from damped_counts
inner join weights on damped_counts.word_id = weights.$word_key
