-- One row per row of the caller's table. It need not have the audience's column.
-- Reads: called, $audience_column
with padded as (
    select * from query_table(input_table)
    union all by name
    select cast(null as varchar) as $audience_column
    where false
)

select
    row_number() over () as doc,
    padded.id,
    cast(padded.text as varchar) as text,
    coalesce((select called.audience from called), trim(padded.$audience_column)) as audience
from padded
where exists (select 1 from called)
