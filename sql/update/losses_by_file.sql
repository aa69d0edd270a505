-- One row per file that replaces texts, and one per file that loses some: how many, and how many under a rounded id.
-- Reads: losses, $rounded_id
with sides as (
    select
        'replaces' as side,
        file_id,
        id
    from losses
    union all
    select
        'loses' as side,
        lost_file as file_id,
        id
    from losses
)

select
    file_id,
    count(*) as texts,
    count(case when regexp_matches(id, $rounded_id) then 1 end) as rounded
from sides
group by side, file_id
