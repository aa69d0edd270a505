-- One row per training document that has an audience: what the common model and the offset still get wrong.
-- Reads: offsets, readership, residuals
select
    residuals.doc,
    offsets.audience_id,
    residuals.norm,
    residuals.residual_k - offsets.offset_k as error_k
from residuals
inner join readership on residuals.doc = readership.doc
inner join offsets on readership.audience = offsets.audience
