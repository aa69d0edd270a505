-- The frame of every public macro.
-- DuckDB pastes a macro's arguments into its body, where the body's own columns would capture the caller's.
-- So they are bound first, where no column is in sight, and the body reads them from this step.
-- It is materialized so that its checks run even when no row reaches the answer.
-- Reads: answer, $argument, $count, $methods
with _emosql_call as materialized (  -- noqa: ST03
    select
        case
            when list_contains($methods, method) then cast(method as varchar)
            else error(concat('There is no method "', method, '". Choose from ', array_to_string($methods, ', '), '.'))
        end as _emosql_method,
        $argument as _emosql_argument,
        $count as _emosql_count
)

select * from answer
