-- One row per training document and term: x_ij, scaled to unit length per document.
select
    strengths.doc,
    strengths.word_id,
    strengths.strength / norms.norm as x
from strengths
inner join norms on strengths.doc = norms.doc
