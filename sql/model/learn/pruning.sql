-- One row per word of rtf, and whether each pruning keeps it.
-- A background word is likelier to turn up in a document than to evoke its strongest, average or rarest emotion.
-- Rounding must not decide a tie.
-- Reads: rtf
select
    *,
    document_rate <= max_over_k(probability_k) + 1e-12 as kept_by_max,
    document_rate <= 1 / $emotion_count + 1e-12 as kept_by_ave,
    document_rate <= min_over_k(probability_k) + 1e-12 as kept_by_min
from rtf
