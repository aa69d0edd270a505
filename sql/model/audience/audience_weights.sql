-- One row per audience and term: what it adds to the common weights.
-- Reads: audience_terms, refined
select
    audience_terms.audience_id,
    audience_terms.common_id as word_id,
    audience_terms.doc_freq,
    refined.weight_k
from audience_terms
inner join refined on audience_terms.word_id = refined.word_id
