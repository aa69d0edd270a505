-- One row per document and term of its audience.
-- Reads: audience_terms, counts, members
select
    counts.doc,
    audience_terms.word_id,
    counts.is_pair,
    counts.n
from counts
inner join members on counts.doc = members.doc
inner join audience_terms
    on members.audience_id = audience_terms.audience_id and counts.word_id = audience_terms.common_id
