-- One row per emotion, in the declared order.
-- Reads: nothing
select
    unnest(list_over_k($number_k)) as emotion_id,
    unnest(list_over_k($name_k)) as emotion
