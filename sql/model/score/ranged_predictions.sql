-- One row per input row, with its ranges.
-- Reads: predicted, ranged
select
    predicted.*,
    ranged.low_k,
    ranged.high_k
from predicted
left join ranged on predicted.doc = ranged.doc
