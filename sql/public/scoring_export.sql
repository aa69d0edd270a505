-- The dictionary of refined with all else that scoring needs, so that --lexicon can read it back.
-- The tokenizer may hold a long user dictionary, and so stands in the first row alone.
-- Reads: dictionary_refined, emotion_means, $tokenizer_settings
select
    dictionary_refined.*,
    emotion_means.intercept,
    emotion_means.mean_share,
    case when row_number() over in_order = 1 then $tokenizer_settings end as tokenizer
from dictionary_refined
inner join emotion_means on dictionary_refined.emotion = emotion_means.emotion
window in_order as (order by dictionary_refined.doc_freq desc, dictionary_refined.word asc, emotion_means.position asc)
order by dictionary_refined.doc_freq desc, dictionary_refined.word asc, emotion_means.position asc
