-- One row per input row, in input order, as users get it.
select
    id,
    score_k as $emotion_k,
    dominant,
    distinctive,
    coverage,
    $kept_columns
from predicted
order by doc
