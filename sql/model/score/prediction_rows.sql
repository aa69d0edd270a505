-- One row per input row, in input order, as users get it.
-- Reads: predicted, $kept_columns
select
    predicted.id,
    predicted.score_k as $emotion_k,
    predicted.dominant,
    predicted.distinctive,
    predicted.coverage,
    $kept_columns  -- noqa: RF03
from predicted
order by predicted.doc  -- qualified, since a kept column may be called doc too
