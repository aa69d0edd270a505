-- One row per term: its weights for one audience.
-- Reads: audience_weights, audiences, weights, $audience_name
with own as (
    select audience_weights.*
    from audience_weights
    inner join audiences on audience_weights.audience_id = audiences.audience_id
    where audiences.audience = $audience_name
)

select
    weights.word_id,
    weights.word,
    weights.doc_freq,
    weights.weight_k + coalesce(own.weight_k, 0) as weight_k
from weights
left join own on weights.word_id = own.word_id
