-- One row per term and emotion: a method's weights in the long shape of the public dictionaries.
-- Reads: emotions, weights
select
    weights.word,
    emotions.emotion_id,
    emotions.emotion,
    weights.doc_freq,
    weights.idf,
    first_over_k(case when emotions.emotion_id = $number_k then weights.weight_k end) as weight
from weights
cross join emotions
