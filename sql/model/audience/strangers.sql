-- One row: how many of the documents to score have a new or empty audience.
-- Reads: audiences, readership
select count(*) as documents
from readership
left join audiences on readership.audience = audiences.audience
where audiences.audience is null
