-- The first file's last row that only adds up the rows above it, as a spreadsheet's totals do.
-- Reads: input_rows
with files as (
    select
        max(row_id) as last_row,
        sum(votes_k) as total_k
    from input_rows
    group by file_id
    having count(*) > 2
)

select input_rows.row_id
from input_rows
inner join files on input_rows.row_id = files.last_row
where
    sum_over_k(input_rows.votes_k) > 0
    and max_over_k(abs(2 * input_rows.votes_k - files.total_k)) < 1e-6
    and (input_rows.text is null or regexp_matches(lower(input_rows.text), '^((grand )?totals?|sum|合计|总计|합계|총계):?$'))
order by input_rows.row_id
limit 1
