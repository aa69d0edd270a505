-- One row per input row, in place of changes.sql, where nothing is stored yet and the rows can number the documents.
-- Reads: offers
select
    row_id,
    text_file,
    text_row,
    has_date,
    id,
    shared_by_files,
    cast(null as integer) as old_doc,
    false as same_text,
    'added' as change,
    cast(row_id as integer) as doc
from offers
