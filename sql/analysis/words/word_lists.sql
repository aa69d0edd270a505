-- One row per emotion and telling word, as users get it. The weight is the method's; the lift is no method's.
-- Reads: emotions, telling, $method
select
    telling.emotion,
    telling.word,
    telling.lift,
    telling.weight,
    telling.doc_freq,
    $method as method
from telling
inner join emotions on telling.emotion = emotions.emotion
order by emotions.emotion_id, telling.rank
