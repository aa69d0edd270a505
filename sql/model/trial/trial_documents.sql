-- One row per document on which settings are tried, with the fifth that it belongs to. The latest are fifth 0.
-- They are about $most_tried at most, and as few as 5,000 where texts are long or emotions many.
-- A hash of the words picks them and orders the undated, so that load order and engine do not matter.
-- Copies share their first date, and so a fifth. The moduli are prime, and so independent of an evaluation's folds.
-- Reads: training, $most_tried
with wanted as (
    select least(greatest(200 * $most_tried / (avg(words) * $emotion_count), 5000), $most_tried) / count(*) as fraction
    from training
),

sampled as (
    select
        training.*,
        min(training.published_at) over (partition by training.words_hash) as first_seen
    from training
    cross join wanted
    where training.words_hash % 1000003 < 1000003 * wanted.fraction
),

ranked as (
    select
        *,
        rank() over (order by first_seen desc nulls last, words_hash % 10007 asc, words_hash asc) as place
    from sampled
)

select
    doc,
    words,
    cast(floor(5 * (place - 1) / count(*) over ()) as integer) as fifth,
    share_k
from ranked
