-- One row per emotion, word on which the groups differ most, and group that has the word.
-- The difference is between the two groups that lean furthest apart. It must show in their shares too.
-- Reads: compared_words, emotions, group_words, question, $shows_all
with spreads as (
    select
        word_id,
        max(leaning_k) - min(leaning_k) as spread_k,
        arg_max(share_k, leaning_k) > arg_min(share_k, leaning_k) as shows_k
    from group_words
    group by word_id
),

widest as (
    select
        emotions.emotion_id,
        emotions.emotion,
        compared_words.word_id,
        compared_words.word,
        round(first_over_k(case when emotions.emotion_id = $number_k then spreads.spread_k end), 12) as difference
    from spreads
    inner join compared_words on spreads.word_id = compared_words.word_id
    cross join emotions
    inner join question on emotions.emotion = question.asked
    where $shows_all or first_over_k(case when emotions.emotion_id = $number_k then spreads.shows_k end)
    qualify
        row_number() over (partition by emotions.emotion_id order by difference desc, compared_words.word asc)
        <= question.how_many
)

select
    widest.emotion,
    widest.word,
    widest.difference,
    group_words.slice,
    first_over_k(case when widest.emotion_id = $number_k then group_words.share_k end) as share,
    group_words.documents,
    first_over_k(case when widest.emotion_id = $number_k then group_words.leaning_k end) as leaning
from widest
inner join group_words on widest.word_id = group_words.word_id
order by widest.emotion_id asc, widest.difference desc, widest.word asc, leaning desc, group_words.slice asc
