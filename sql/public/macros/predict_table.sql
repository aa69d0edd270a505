-- One row per row of the caller's table. The steps are those that two later files read.
-- Reads: called_table, prediction_rows, table_counts, table_pieces
with _emosql_texts as materialized (  -- noqa: ST03
    select * from called_table
),

_emosql_pieces as materialized (  -- noqa: ST03
    select * from table_pieces
),

_emosql_counts as materialized (  -- noqa: ST03
    select * from table_counts
)

select * from prediction_rows
