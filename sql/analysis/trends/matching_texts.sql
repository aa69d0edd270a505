-- One row per text that has all the words of at least one query.
-- Reads: counts, query_words, texts, vocabulary
with wanted as (
    select
        query_words.query_id,
        vocabulary.word_id,
        count(*) over (partition by query_words.query_id) as words
    from query_words
    left join vocabulary on query_words.word = vocabulary.word
),

hits as (
    select counts.doc
    from counts
    inner join wanted on counts.word_id = wanted.word_id
    group by counts.doc, wanted.query_id, wanted.words
    having count(*) = wanted.words
)

select texts.text
from texts
where texts.doc in (select hits.doc from hits)
