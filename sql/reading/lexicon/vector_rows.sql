-- One row per line of a file of word vectors.
-- A few of GloVe's words hold spaces, so the numbers are counted from the end.
-- Reads: lines, $header_rows, $width
with fields as (
    select
        row_id,
        string_split(rtrim(line, ' ' || chr(13)), ' ') as cells
    from lines
    where row_id > $header_rows and trim(line) <> ''
)

select
    row_id,
    array_to_string(list_slice(cells, 1, len(cells) - $width), ' ') as entry,
    cast(null as double) as idf,
    try_cast(list_slice(cells, greatest(len(cells) - $width + 1, 2), -1) as double[]) as numbers
from fields
