-- One row per input row, which says of each column whether its file has it: an empty cell is not a missing column.
-- Reads: identified_rows, $has_date, $has_text, $offered_others
select
    row_id,
    file_id,
    id,
    false as shared_by_files,
    if($has_text, row_id, null) as text_row,
    file_id as text_file,
    text,
    text_hash,
    $has_date as has_date,
    published_at,
    votes_k,
    $offered_others
from identified_rows
