-- One row per scored document to save.
select
    $saved_as as name,
    $method as method,
    $saved_at as saved_at,
    id,
    text,
    published_at,
    $file_names[(row_id >> 32) + 1] as source_file,
    score_k,
    dominant,
    distinctive,
    coverage,
    $other_columns
from predicted
order by doc
