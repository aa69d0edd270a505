-- One row per document to write.
-- Reads: changes, input_rows, $file_names, $other_columns
select
    changes.doc,
    changes.id,
    input_rows.text,
    input_rows.text_hash,
    input_rows.published_at,
    $file_names[input_rows.file_id + 1] as source_file,
    input_rows.votes_k,
    $other_columns
from input_rows
inner join changes on input_rows.row_id = changes.row_id
where changes.change <> 'unchanged'
