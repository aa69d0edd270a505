-- One row per audience among the largest: how its readers vote on the reported documents.
-- Reads: readership, shares, $most_audiences
select
    readership.audience,
    count(*) as documents,
    list_over_k(avg(shares.share_k)) as means,
    count(*) over () as audiences
from shares
inner join readership on shares.doc = readership.doc
where readership.audience is not null
group by readership.audience
order by documents desc, readership.audience asc
limit $most_audiences
