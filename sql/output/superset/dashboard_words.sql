-- One row per emotion, with its most telling words. Where none tells, those that only a lexicon knows stand in.
-- Reads: emotion_means, entries, telling_words, $text_bracket
with from_lexicons as (
    select
        emotion,
        word,
        row_number() over (partition by emotion order by weight desc, word asc) as rank
    from entries
    where doc_freq = 0 and weight > 0 and not exists (select 1 from telling_words)
),

listed as (
    select
        emotion,
        word,
        rank
    from telling_words
    union all
    select
        emotion,
        word,
        rank
    from from_lexicons
)

select
    emotion_means.position,
    replace(emotion_means.emotion, '<', $text_bracket) as emotion,
    coalesce(string_agg(listed.word, ' · ' order by listed.rank), '(none yet)') as words
from emotion_means
left join listed on emotion_means.emotion = listed.emotion and listed.rank <= 12
group by emotion_means.position, emotion_means.emotion
