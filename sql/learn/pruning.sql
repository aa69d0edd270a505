-- One row per word: its rtf probabilities, and whether each pruning keeps it.
-- A background word is likelier to turn up in a document than to evoke its strongest, average or rarest emotion.
with rates as (
    select
        rtf.word_id,
        rtf.probability_k,
        frequencies.doc_freq / corpus.documents - 1e-12 as rate  -- rounding must not decide a tie
    from rtf
    inner join frequencies on rtf.word_id = frequencies.word_id
    cross join corpus
)

select
    word_id,
    probability_k,
    rate <= max_over_k(probability_k) as kept_by_max,
    rate <= 1 / $emotion_count as kept_by_ave,
    rate <= min_over_k(probability_k) as kept_by_min
from rates
