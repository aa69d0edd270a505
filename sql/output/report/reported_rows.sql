-- The rows of followed that the report's chart draws: the votes, and the latest saved predictions.
-- Reads: followed, saved, $most_series
with latest_series as (
    select name
    from saved
    group by name
    order by max(saved_at) desc, name asc
    limit $most_series
)

select followed.*
from followed
where followed.series = 'voted' or followed.series in (select latest_series.name from latest_series)
