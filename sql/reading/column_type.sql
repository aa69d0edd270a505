-- One row per kind of value in a column. A value is a number only if nothing is lost by it: 007 stays text.
-- Reads: column_cells
select distinct
    case
        when regexp_full_match(cell, '0|-?[1-9]\d{0,14}') then 'BIGINT'
        when regexp_full_match(cell, '-?(0|[1-9]\d{0,14})(\.\d+)?(e[+-]\d\d)?') then 'DOUBLE'
        when lower(cell) in ('true', 'false') then 'BOOLEAN'
        when regexp_full_match(cell, '\d{4}-\d\d-\d\d') and try_cast(cell as date) is not null then 'DATE'
        when
            regexp_full_match(cell, '\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?')
            and try_cast(cell as timestamp) is not null
            then 'TIMESTAMP'
        else 'VARCHAR'
    end as kind
from column_cells
where cell is not null
