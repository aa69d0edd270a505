-- One row per period, series and slice. Its shares are the mean of its documents', so no viral post speaks for a day.
-- The 95% margin adds 0.25 to the sum of squares, the most that a share can vary, or a few like posts would look sure.
-- Reads: followed, $every, $slice
select
    cast(date_trunc($every, published_at) as date) as period,
    series,
    $slice as slice,
    count(*) as documents,
    avg($emotion_k) as share_k,
    1.96 * sqrt(count(*) * var_pop($emotion_k) + 0.25) / count(*) as margin_k
from followed
where published_at is not null and $emotion_1 is not null
group by all
