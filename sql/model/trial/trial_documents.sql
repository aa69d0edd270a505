-- One row per document on which the penalties are tried, with the fifth that it belongs to.
-- They are about 20,000 at most, and as few as 5,000 where texts are long or emotions many.
-- A hash of the text decides, so that load order and engine do not matter, and copies of a text stay together.
-- The moduli are prime, and so independent of each other and of the folds of an evaluation.
-- Reads: training
with wanted as (
    select least(greatest(4e6 / (avg(words) * $emotion_count), 5000), 20000) / count(*) as fraction
    from training
)

select
    training.doc,
    training.words,
    training.text_hash % 101 % 5 as fifth,
    training.share_k
from training
cross join wanted
where training.text_hash % 1000003 < 1000003 * wanted.fraction
