-- One row per entry and category of a lexicon that has a row for each.
-- Our own CSV files have an apostrophe before text that a spreadsheet would run.
-- Reads: cells, $category_cell, $entry_cell, $header_rows, $idf_cell, $intercept_cell, $mean_share_cell,
-- Reads: $tokenizer_cell, $value_cell
select
    row_id,
    regexp_replace($entry_cell, '^''([=+@-])', '\1') as entry,
    regexp_replace($category_cell, '^''([=+@-])', '\1') as category,
    try_cast($value_cell as double) as value,
    try_cast($idf_cell as double) as idf,
    try_cast($intercept_cell as double) as intercept,
    try_cast($mean_share_cell as double) as mean_share,
    $tokenizer_cell as tokenizer
from cells
where row_id > $header_rows
