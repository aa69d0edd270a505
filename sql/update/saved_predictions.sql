-- One row per scored document to save.
-- Reads: predicted, $file_names, $method, $other_columns, $saved_as, $saved_at
select
    $saved_as as name,
    $method as method,
    $saved_at as saved_at,
    id,
    text,
    published_at,
    $file_names[file_id + 1] as source_file,
    score_k,
    dominant,
    distinctive,
    coverage,
    $other_columns
from predicted
order by doc
