-- One row per text that the load would lose. The stored documents are file -1, and their rows count down from -1.
-- Reads: changes, outdated_texts
select * from outdated_texts
union all
select
    id,
    -1 as lost_file,
    -old_doc as lost_row,
    text_file as file_id,
    text_row as row_id
from changes
where old_doc is not null and not same_text
