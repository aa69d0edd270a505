-- One row per term of a document: x_ij, its strength scaled to unit length per document.
-- Reads: matches
select
    doc,
    word_id,
    strength / sqrt(sum(strength * strength) over (partition by doc)) as x
from matches
