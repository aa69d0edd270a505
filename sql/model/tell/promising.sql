-- One row per word that might head a list, and so is checked for retold stories: each emotion's best 150, with ties.
-- A word of thousands of documents is no one story's.
-- Reads: emotions, excesses
with checkable as (
    select
        excesses.word_id,
        emotions.emotion_id,
        round(first_over_k(case when emotions.emotion_id = $number_k then excesses.lift_k end), 9) as lift
    from excesses
    cross join emotions
    where excesses.doc_freq <= 2000
),

best as (
    select
        emotion_id,
        lift
    from checkable
    where lift > 0
    qualify row_number() over (partition by emotion_id order by lift desc) <= 150
),

bars as (
    select
        emotion_id,
        min(lift) as bar
    from best
    group by emotion_id
)

select distinct checkable.word_id
from checkable
inner join bars on checkable.emotion_id = bars.emotion_id
where checkable.lift >= bars.bar
