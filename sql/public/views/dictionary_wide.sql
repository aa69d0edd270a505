-- One row per word, with a column per emotion.
-- Reads: weights
with tops as (
    select
        *,
        max_over_k(weight_k) - 1e-12 as top
    from weights
)

select
    word,
    doc_freq,
    first_over_k(case when weight_k >= top then $name_k end) as dominant,  -- The emotion with the highest value
    weight_k as $emotion_k  -- P(this emotion | word)
from tops
