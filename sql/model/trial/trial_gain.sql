-- One row: what the lexicons add to the held-out documents' mean Pearson, and the standard error of that.
-- Reads: held_out, held_out_alone
with paired as (
    select coalesce(held_out.pearson, 0) - coalesce(held_out_alone.pearson, 0) as difference
    from held_out
    inner join held_out_alone on held_out.doc = held_out_alone.doc
)

select
    round(avg(difference), 9) as gain,
    round(stddev_samp(difference) / sqrt(count(*)), 9) as standard_error
from paired
