-- One row per file and spelling of a date that is not plain ISO: its moment, in UTC, under each order of the numbers.
-- Reads: iso_dated
with spellings as (
    select
        file_id,
        date_cell,
        min(row_id) as first_row
    from iso_dated
    where date_cell is not null and iso_date is null
    group by file_id, date_cell
),

divided as (
    select
        *,
        regexp_extract(
            regexp_replace(lower(date_cell), '\pZ', ' ', 'g'),
            '^(.*?)(?:(?:t|\bat\s)?(오전|오후|上午|下午|午前|午後)?\s*(\d{1,2})[:时時시]\s*(\d{1,2})'
            || '(?:[:分분]\s*(\d{1,2}(?:\.\d+)?)?[秒초]?)?\s*(?:([ap])\.?m\.?)?'
            || '\s*(?:z|utc|gmt)?\s*(?:([+-])(\d{1,2}):?(\d\d)?)?(.*))?$',
            ['before', 'half', 'hours', 'minutes', 'seconds', 'am_pm', 'sign', 'zone_hours', 'zone_minutes', 'after']
        ) as part
    from spellings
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
        if(part['sign'] = '-', -zone, zone) as minutes_ahead
    from divided
),

certain as (
    select
        *,
        to_seconds(if(part['hours'] = '', 0, epoch(clock)) - 60 * minutes_ahead) as since_midnight,
        case
            when regexp_full_match(date_cell, '\d{5}(\.\d+)?')  -- a spreadsheet's count of days
                then timestamp '1899-12-30' + to_seconds(round(try_cast(date_cell as double) * 86400))
            when regexp_full_match(date_cell, '\d{9,10}(\.\d+)?')  -- Unix time
                then timestamp '1970-01-01' + to_seconds(try_cast(date_cell as double))
            when regexp_full_match(date_cell, '\d{13}') then epoch_ms(try_cast(date_cell as bigint))
            when regexp_full_match(date_cell, '\d{8}') then try_strptime(date_cell, '%Y%m%d')
            when regexp_full_match(date_cell, '\d{12}') then try_strptime(date_cell, '%Y%m%d%H%M')
            when regexp_full_match(date_cell, '\d{14}') then try_strptime(date_cell, '%Y%m%d%H%M%S')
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
    coalesce(moment, try_strptime(long_year, '%d %m %Y'), try_strptime(day_text, '%d %m %y')) + since_midnight as dmy,
    coalesce(moment, try_strptime(long_year, '%m %d %Y'), try_strptime(day_text, '%m %d %y')) + since_midnight as mdy,
    coalesce(moment, try_strptime(day_text, '%y %m %d')) + since_midnight as ymd
from certain
