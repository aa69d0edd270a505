-- The frame of every public macro.
-- DuckDB pastes a macro's arguments into its body, where the body's own columns would capture the caller's.
-- So they are bound first, where no column is in sight, and the body reads them from these steps.
-- The first is materialized so that its check runs even when no row reaches the answer.
-- The second is not, so that a constant method spares DuckDB the other methods' weights.
-- Reads: answer, $arguments, $method_names
with _emosql_call as materialized (  -- noqa: ST03
    select
        case
            when list_contains($method_names, method) then true
            else error(
                concat('There is no method "', method, '". Choose from ', array_to_string($method_names, ', '), '.')
            )
        end as is_checked,
        $arguments
),

_emosql_choice as not materialized (  -- noqa: ST03
    select list_position($method_names, cast(method as varchar)) as method_id
)

select * from answer
