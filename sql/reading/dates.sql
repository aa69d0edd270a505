-- One row per file and spelling of a date, read in the orders that suit all of the file's dates.
-- It is NULL if none does, and ambiguous if several do and they disagree.
-- Reads: date_readings, $date_order, $time_zone
with orders as (
    select
        file_id,
        coalesce($date_order = 'dmy', count(dmy) = count(coalesce(dmy, mdy, ymd))) as by_dmy,
        coalesce($date_order = 'mdy', count(mdy) = count(coalesce(dmy, mdy, ymd))) as by_mdy,
        coalesce($date_order = 'ymd', count(ymd) = count(coalesce(dmy, mdy, ymd))) as by_ymd
    from date_readings
    group by file_id
),

possible as (
    select
        date_readings.*,
        list_distinct([
            if(orders.by_dmy, date_readings.dmy, null),
            if(orders.by_mdy, date_readings.mdy, null),
            if(orders.by_ymd, date_readings.ymd, null)
        ]) as moments
    from date_readings
    inner join orders on date_readings.file_id = orders.file_id
)

select
    file_id,
    date_cell,
    first_row,
    if(
        is_local and $time_zone is not null,
        timezone('UTC', timezone(cast($time_zone as varchar), moments[1])),
        moments[1]
    ) as moment,
    case
        when coalesce(dmy, mdy, ymd) is null then 'unreadable'
        when is_local and zone_name is not null and $time_zone is null then 'unzoned'
        when len(moments) = 0 then 'conflicting'
        when len(moments) > 1 then 'ambiguous'
    end as fault
from possible
