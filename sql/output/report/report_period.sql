-- One row: the period that suits the report's chart. Few documents a day would draw noise.
-- Reads: followed, $fewest_documents
with totals as (
    select
        count(published_at) as dated,
        count(distinct cast(published_at as date)) as days,
        date_diff('day', min(published_at), max(published_at)) as span
    from followed
)

select
    case
        when span <= 31 or (days <= 200 and dated >= $fewest_documents * days) then 'day'
        when span <= 1100 then 'week'
        else 'month'
    end as every
from totals
