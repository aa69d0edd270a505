-- One row per word: the rtf dictionary with a column per emotion.
-- Reads: model
with tops as (
    select
        *,
        max_over_k(rtf_k) - 1e-12 as top
    from model
    where not is_pair
)

select
    word,
    doc_freq,
    first_over_k(case when rtf_k >= top then $name_k end) as dominant,  -- The emotion with the highest value
    rtf_k as $emotion_k  -- P(this emotion | word)
from tops
