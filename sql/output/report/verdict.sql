-- One row: the default method beside the baseline, and how much of the way from there to perfect it goes.
-- Reads: by_method, $default_method
with tested as (
    select *
    from by_method
    where method = $default_method
),

plain as (
    select *
    from by_method
    where method = 'baseline'
)

select
    tested.*,
    plain.pearson as plain_pearson,
    plain.accuracy as plain_accuracy,
    case
        when not coalesce(tested.gain > tested.margin + 1e-12, false) then 'nothing'
        when tested.gain < 0.01 * (1 - plain.pearson) then 'nothing'
        when tested.gain - tested.margin < 0.25 * (1 - plain.pearson) then 'little'
        else 'much'
    end as help
from tested
cross join plain
