-- One row per audience: how far its votes lie from the common model, shrunk as if it also had some documents that fit.
-- Reads: readership, residuals, $fitting_documents
select
    cast(row_number() over (order by readership.audience) as integer) as audience_id,
    readership.audience,
    count(*) as documents,
    sum(residuals.residual_k) / (count(*) + $fitting_documents) as offset_k
from residuals
inner join readership on residuals.doc = readership.doc
where readership.audience is not null
group by readership.audience
