-- The first path into nested cells, such as reactions.angry, that no row of the input has.
-- Reads: cells, $paths
with asked as (
    select
        file_id,
        unnest($paths[file_id + 1]) as path
    from cells
    group by file_id
),

found as (
    select distinct unnest(paths_found) as path
    from cells
)

select
    asked.file_id,
    asked.path
from asked
anti join found on asked.path = found.path
order by asked.file_id, asked.path
limit 1
