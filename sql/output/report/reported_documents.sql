-- One row per stored document that --where and --match keep.
-- Reads: followed, stored
select stored.*
from stored
where stored.id in (
    select followed.id
    from followed
    where followed.series = 'voted'
)
