-- One row per word of the text and emotion: the word's part in the score. An emotion's parts add up to its score.
-- Reads: contributions, emotions
select
    contributions.word,
    emotions.emotion,
    first_over_k(case when emotions.emotion_id = $number_k then contributions.part_k end) as contribution
from contributions
cross join emotions
order by emotions.emotion_id asc, contribution desc, contributions.word asc
