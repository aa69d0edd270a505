-- One row per text of the input that gives way to another text with the same id, in a later row.
-- Reads: ids, latest
with winners as (
    select
        ids.id,
        ids.file_id,
        ids.row_id,
        ids.text_hash
    from ids
    inner join latest on ids.row_id = latest.row_id
    where latest.id_rows > 1
)

select
    ids.id,
    max(ids.file_id) as lost_file,
    max(ids.row_id) as lost_row,
    winners.file_id,
    winners.row_id
from ids
inner join winners on ids.id = winners.id
where ids.text_hash <> winners.text_hash
group by ids.id, ids.text_hash, winners.file_id, winners.row_id
