-- One row per loaded document and per saved prediction, with a share per emotion. Filter on series.
-- Reads: all_series, $other_columns
select
    series,  -- voted for the readers' votes, else the name given to predict --save
    id,
    text,
    published_at,
    source_file,
    share_k as $emotion_k,  -- This emotion's share of the document; NULL with no votes or no known word
    $other_columns
from all_series
