-- The first file's last row that only adds up the rows above it, as a spreadsheet's totals do.
with files as (
    select
        max(row_id) as last_row,
        sum(votes_k) as total_k
    from counted
    group by row_id >> 32
    having count(*) > 2
)

select counted.row_id
from counted
inner join files on counted.row_id = files.last_row
where
    sum_over_k(counted.votes_k) > 0
    and max_over_k(abs(2 * counted.votes_k - files.total_k)) < 1e-6
    and (counted.text is null or regexp_matches(lower(counted.text), '^((grand )?totals?|sum|合计|总计|합계|총계):?$'))
order by counted.row_id
limit 1
