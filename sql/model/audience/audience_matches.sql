-- The matches, with what the document's audience adds to each weight.
-- Reads: audience_weights, listeners, matches
select
    matches.* replace (
        matches.weight_k + coalesce(audience_weights.weight_k, 0) as weight_k
    )
from matches
left join listeners on matches.doc = listeners.doc
left join audience_weights
    on listeners.audience_id = audience_weights.audience_id and matches.word_id = audience_weights.word_id
