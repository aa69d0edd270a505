-- One row: what the reported documents are.
-- Reads: shares
select
    count(*) as documents,
    sum(total_votes) as votes,
    cast(min(published_at) as date) as first_day,
    cast(max(published_at) as date) as last_day,
    list_over_k(avg(share_k)) as means
from shares
