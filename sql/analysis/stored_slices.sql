-- One row per stored document: its value in the --by column.
-- Reads: documents, stored, $column
select
    stored.doc,
    documents.$column as slice
from stored
inner join documents on stored.id = documents.id
