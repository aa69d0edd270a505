-- One row per term and emotion: the model in the long shape of the public dictionaries.
-- Reads: emotions, model
select
    model.word,
    emotions.emotion,
    model.doc_freq,
    model.is_pair,
    model.kept_by_max,
    model.kept_by_ave,
    model.kept_by_min,
    first_over_k(case when emotions.emotion_id = $number_k then model.rtf_k end) as rtf,
    first_over_k(case when emotions.emotion_id = $number_k then coalesce(model.amplified_k, model.rtf_k) end) as tfidf,
    first_over_k(case when emotions.emotion_id = $number_k then model.refined_k end) as refined
from model
cross join emotions
