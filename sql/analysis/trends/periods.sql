-- One row per period, series and slice. Its shares are the mean of its documents', so no viral post speaks for a day.
-- Reads: followed, $every, $slice
select
    cast(date_trunc($every, published_at) as date) as period,
    series,
    $slice as slice,
    count(*) as documents,
    avg($emotion_k) as share_k
from followed
where published_at is not null and $emotion_1 is not null
group by all
