-- One row per column: the kinds of value in it. A value is a number only if nothing is lost by it: 007 stays text.
-- So does 1.10 beside 1.1, but not 9.50 beside 3.25. The reader itself pads a typed 1.203 to four places.
-- Reads: column_cells, $no_value
with spellings as (
    select distinct
        number,
        cell
    from column_cells
    where cell is not null
),

kinds as (
    select
        number,
        cell,
        case
            when regexp_full_match(cell, '0|-?[1-9]\d{0,14}') then 'BIGINT'
            when regexp_full_match(cell, '-?(0|[1-9]\d{0,14})(\.\d+)?(e[+-]\d\d)?') then 'DOUBLE'
            when lower(cell) in ('true', 'false') then 'BOOLEAN'
            when regexp_full_match(cell, '\d{4}-\d\d-\d\d') and try_cast(cell as date) is not null then 'DATE'
            when
                regexp_full_match(cell, '\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?')
                and try_cast(cell as timestamp) is not null
                then 'TIMESTAMP'
            when not list_contains($no_value, lower(cell)) then 'VARCHAR'
        end as kind,
        if(kind = 'DOUBLE' and not contains(cell, 'e'), strlen(split_part(cell, '.', 2)), null) as places
    from spellings
)

select
    number,
    if(
        bool_or(places not in (1, 4) and ends_with(cell, '0')) and min(places) < max(places),
        ['VARCHAR'],
        list(distinct kind)
    ) as kinds
from kinds
where kind is not null
group by number
