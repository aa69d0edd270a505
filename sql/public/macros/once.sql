-- The same rows as `rest`, with the step that it reads twice computed once.
-- Reads: repeated, rest
with _emosql_once as materialized (  -- noqa: ST03
    select * from repeated
)

select * from rest
