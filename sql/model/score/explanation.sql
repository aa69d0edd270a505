-- One row per text, emotion and part of the score. A text with no known word has a row per emotion, with no score.
-- Reads: contributions, emotions, scores, summary, texts
select
    texts.doc as number,
    texts.text,
    emotions.emotion,
    first_over_k(case when emotions.emotion_id = $number_k then scores.score_k end) as probability,
    first_over_k(case when emotions.emotion_id = $number_k then summary.mean_k end) as training_mean,
    contributions.word,
    first_over_k(case when emotions.emotion_id = $number_k then contributions.part_k end) as contribution
from texts
left join scores on texts.doc = scores.doc
left join contributions on texts.doc = contributions.doc
cross join emotions
cross join summary
order by texts.doc asc, emotions.emotion_id asc, contribution desc, contributions.word asc
