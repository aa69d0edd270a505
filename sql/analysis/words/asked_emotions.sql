-- One row per emotion whose words are wanted, and how many.
-- Reads: emotions, $asked_emotion, $how_many
select
    emotion as asked,
    $how_many as how_many
from emotions
where coalesce(emotion = $asked_emotion, true)
