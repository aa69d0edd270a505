-- One row per loaded document.
-- Reads: stored, $other_columns
select
    id,  -- The --id column, or a hash of the row's cells
    text,  -- The --text columns, a line each
    published_at,  -- The --date column; in UTC where it had an offset
    source_file,  -- The file that the document last changed in
    $other_columns  -- A column of the input
from stored
