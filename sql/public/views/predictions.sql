-- One row per document scored by predict --save.
-- Reads: saved, $other_columns
select
    name,  -- The name given to --save
    id,  -- The input's id, or its row number
    text,
    published_at,
    source_file,  -- The file that the document came from
    score_k as $emotion_k,  -- The predicted share of this emotion; NULL if no word is known
    dominant,
    distinctive,  -- The emotion furthest above its training mean
    coverage,  -- The share of the document's words that the dictionary knows
    method,  -- The method that scored
    saved_at,  -- When it was saved, in UTC
    $other_columns
from saved
