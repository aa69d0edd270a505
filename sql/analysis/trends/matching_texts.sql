-- One row per text that has all the words of at least one query.
-- Reads: counts, queries, texts
with wanted as (
    select
        queries.*,
        count(*) over (partition by queries.query_id) as words
    from queries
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
