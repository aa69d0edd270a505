-- One row per entry of a lexicon with a column per category, or a list. A tag such as #n is no part of the word.
-- Reads: cells, $entry_cell, $header_rows, $number_cells
select
    row_id,
    regexp_replace($entry_cell, '(.)#[A-Za-z]{1,5}$', '\1') as entry,
    cast(null as double) as idf,
    try_cast($number_cells as double[]) as numbers
from cells
where row_id > $header_rows
