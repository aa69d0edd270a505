-- One row per id in the input. Each column comes from the id's last row in a file that has that column.
-- Reads: offered_rows, repeated_ids, $latest_others
select * from offered_rows
anti join repeated_ids on offered_rows.id = repeated_ids.id
union all by name
select
    max(row_id) as row_id,
    max(file_id) as file_id,
    id,
    min(file_id) < max(file_id) as shared_by_files,
    max(text_row) as text_row,
    arg_max(file_id, text_row) as text_file,
    arg_max_null(text, text_row) as text,
    arg_max(text_hash, text_row) as text_hash,
    bool_or(has_date) as has_date,
    arg_max_null(published_at, row_id) filter (has_date) as published_at,
    arg_max(votes_k, row_id) as votes_k,
    $latest_others
from offered_rows
semi join repeated_ids on offered_rows.id = repeated_ids.id
group by id
