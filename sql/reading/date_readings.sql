-- One row per file and spelling of a date that is not plain ISO: its moment under each order of the numbers.
-- That is in UTC, unless the spelling leaves its zone open and so is_local.
-- Reads: iso_dated, zone_names, $no_value
with spellings as (
    select
        file_id,
        date_cell,
        min(row_id) as first_row
    from iso_dated
    where date_cell is not null and iso_date is null and not list_contains($no_value, lower(date_cell))
    group by file_id, date_cell
),

-- A zone's name follows the clock, at times with the year after it.
named as (
    select
        *,
        regexp_replace(lower(date_cell), '\pZ', ' ', 'g') as spaced,
        regexp_extract(spaced, '^(.*:\d\d.*?[\d ])\(?([a-z]{2,4})\)?( \d{4})?$', ['head', 'name', 'tail']) as ending
    from spellings
),

zoned as (
    select
        named.*,
        zone_names.zone_name,
        zone_names.hours_ahead,
        if(zone_names.zone_name is null, named.spaced, named.ending['head'] || named.ending['tail']) as unzoned
    from named
    left join zone_names on named.ending['name'] = zone_names.zone_name
),

divided as (
    select
        *,
        regexp_extract(
            unzoned,
            '^(.*?)(?:(?:t|\bat\s)?(오전|오후|上午|下午|午前|午後)?\s*(\d{1,2})[:时時시]\s*(\d{1,2})'
            || '(?:[:分분]\s*(\d{1,2}(?:\.\d+)?)?[秒초]?)?\s*(?:([ap])\.?m\.?)?'
            || '\s*(z|utc|gmt)?\s*(?:([+-])(\d{1,2}):?(\d\d)?)?(.*))?$',
            [
                'before', 'half', 'hours', 'minutes', 'seconds', 'am_pm', 'utc', 'sign', 'zone_hours', 'zone_minutes',
                'after'
            ]
        ) as part
    from zoned
),

-- What surrounds the clock is the day. Weekdays, ordinals and separators all become single spaces.
tidied as (
    select
        *,
        trim(regexp_replace(
            regexp_replace(part['before'] || ' ' || part['after'], '(\d)(st|nd|rd|th)\b', '\1', 'g'),
            '(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\(.\)|[-/.,\s年月日년월일])+', ' ', 'g'
        )) as day_text,
        coalesce(try_cast(part['hours'] as integer), 0) as hours_shown,
        case
            when part['half'] in ('오후', '下午', '午後') or part['am_pm'] = 'p' then hours_shown % 12 + 12
            when part['half'] <> '' or part['am_pm'] = 'a' then hours_shown % 12
            else hours_shown
        end as hours_of_day,
        try_cast(
            concat_ws(':', hours_of_day, nullif(part['minutes'], ''), nullif(part['seconds'], '')) as time
        ) as clock,
        60 * coalesce(try_cast(part['zone_hours'] as integer), 0)
        + coalesce(try_cast(part['zone_minutes'] as integer), 0) as zone,
        case
            when part['sign'] = '-' then -zone
            when part['sign'] = '+' or part['utc'] <> '' then zone
            else 60 * hours_ahead
        end as minutes_ahead,
        -- From 1990000000 on, which as Unix time is 2033, ten digits are a day and an hour.
        regexp_full_match(date_cell, '(\d{9}|1[0-8]\d{8}|19[0-8]\d{7})(\.\d+)?') as is_unix,
        part['hours'] <> '' or regexp_full_match(date_cell, '\d{5}\.\d+|(\d\d){5,7}') as has_clock
    from divided
),

certain as (
    select
        *,
        to_seconds(if(part['hours'] = '', 0, epoch(clock)) - 60 * coalesce(minutes_ahead, 0)) as since_midnight,
        case
            when regexp_full_match(date_cell, '\d{5}(\.\d+)?')  -- a spreadsheet's count of days
                then timestamp '1899-12-30' + to_seconds(round(try_cast(date_cell as double) * 86400))
            when is_unix then timestamp '1970-01-01' + to_seconds(try_cast(date_cell as double))
            when regexp_full_match(date_cell, '1\d{12}') then epoch_ms(try_cast(date_cell as bigint))
            when regexp_full_match(date_cell, '(1[5-9]|20)\d{6}') then try_strptime(date_cell, '%Y%m%d')
            when regexp_full_match(date_cell, '(19|20)\d{8}') then try_strptime(date_cell, '%Y%m%d%H')
            when regexp_full_match(date_cell, '(19|20)\d{10}') then try_strptime(date_cell, '%Y%m%d%H%M')
            when regexp_full_match(date_cell, '(19|20)\d{12}') then try_strptime(date_cell, '%Y%m%d%H%M%S')
            when regexp_matches(day_text, '^\d{4} ') then try_strptime(day_text, ['%Y %m %d', '%Y %b %d'])
            when regexp_matches(day_text, '[a-z].* \d{4}$')
                then try_strptime(day_text, ['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'])
            when regexp_matches(day_text, '[a-z]') then try_strptime(day_text, '%d %b %y')
        end as moment,
        if(regexp_matches(day_text, ' \d{4}$'), day_text, null) as long_year
    from tidied
)

select
    file_id,
    date_cell,
    first_row,
    minutes_ahead is null and has_clock and not is_unix as is_local,
    zone_name,
    coalesce(moment, try_strptime(long_year, '%d %m %Y'), try_strptime(day_text, '%d %m %y')) + since_midnight as dmy,
    coalesce(moment, try_strptime(long_year, '%m %d %Y'), try_strptime(day_text, '%m %d %y')) + since_midnight as mdy,
    coalesce(moment, try_strptime(day_text, '%y %m %d')) + since_midnight as ymd
from certain
