-- The frame of every public macro.
-- DuckDB pastes a macro's arguments into its body, where the body's own columns would capture the caller's.
-- So they are bound first, where no column is in sight, and the body reads them from these steps.
-- A name given here would capture a caller's column too, and so has a prefix.
-- The first is materialized so that its check runs even when no row reaches the answer.
-- The second is not, so that a constant method spares DuckDB the other methods' weights.
-- Reads: answer, $argument, $count, $method_argument, $method_choices, $method_names, $methods_with_audiences,
-- Reads: $no_audiences, $offered_methods, $readers_argument
with _emosql_call as materialized (  -- noqa: ST03
    select
        case
            when not coalesce(list_contains($offered_methods, $method_argument), false)
                then error(concat('There is no method "', $method_argument, '". Choose from ', $method_choices, '.'))
            when $readers_argument is null or list_contains($methods_with_audiences, $method_argument) then true
            else error($no_audiences)
        end as _emosql_checked,
        trim(cast($readers_argument as varchar)) as _emosql_audience,
        $argument as _emosql_argument,
        $count as _emosql_count
),

_emosql_choice as not materialized (  -- noqa: ST03
    select list_position($method_names, cast($method_argument as varchar)) as method_id
)

select * from answer
