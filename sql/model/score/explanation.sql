-- One row per text, audience, emotion and part of the score. A text with no known word has no score and no parts.
-- A score is clearly not the first text's if they are a quarter of their ranges' width apart.
-- Any closer, and the readers would put the two in the other order one time in three, or more.
-- Reads: contributions, emotions, ranged, scores, summary, texts, unknown_words
with scored as (
    select
        texts.*,
        emotions.emotion_id,
        emotions.emotion,
        first_over_k(case when emotions.emotion_id = $number_k then scores.score_k end) as probability,
        first_over_k(case when emotions.emotion_id = $number_k then summary.mean_k end) as training_mean,
        first_over_k(case when emotions.emotion_id = $number_k then ranged.low_k end) as low,
        first_over_k(case when emotions.emotion_id = $number_k then ranged.high_k end) as high
    from texts
    left join scores on texts.doc = scores.doc
    left join ranged on texts.doc = ranged.doc
    cross join emotions
    cross join summary
),

compared as (
    select
        *,
        abs(probability - first(probability) over same_readers) as distance,
        (high - low + first(high - low) over same_readers) / 2 as width
    from scored
    window same_readers as (partition by place, emotion_id order by number)
)

select
    compared.number,
    compared.text,
    compared.emotion,
    compared.probability,
    compared.training_mean,
    contributions.word,
    first_over_k(case when compared.emotion_id = $number_k then contributions.part_k end) as contribution,
    compared.low,
    compared.high,
    case when compared.number > 1 then compared.distance > compared.width / 4 end as differs_from_first,
    compared.audience as readers,
    unknown_words.words as unknown_words
from compared
left join contributions on compared.doc = contributions.doc
left join unknown_words on compared.doc = unknown_words.doc
order by compared.doc asc, compared.emotion_id asc, contribution desc, contributions.word asc
