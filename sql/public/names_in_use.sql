-- One row per name of a table, view or macro in the schema where emosql keeps its public ones.
-- Reads: nothing
select lower(table_name) as name
from information_schema.tables
where table_catalog = current_database() and table_schema = 'main'
union
select lower(function_name) || '()' as name
from duckdb_functions()
where database_name = current_database() and schema_name = 'main'
