-- One row per emotion, in the declared order. Spark would take two unnests side by side for a cross join.
-- Reads: nothing
with numbered as (
    select unnest(list_over_k($number_k)) as emotion_id
)

select
    emotion_id,
    first_over_k(case when emotion_id = $number_k then $name_k end) as emotion
from numbered
