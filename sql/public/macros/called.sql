-- One row: the macro's arguments, once they have been checked.
-- Reads: bound_arguments
select
    _emosql_argument as argument,
    _emosql_count as how_many,
    _emosql_audience as audience
from bound_arguments
where _emosql_checked
