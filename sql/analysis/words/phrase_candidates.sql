-- One row per phrase and training document that has all its words, in any order.
-- Reads: counts, phrases, training, vocabulary
with wanted as (
    select
        phrase_id,
        len(words) as size,
        unnest(words) as word
    from phrases
)

select
    wanted.phrase_id,
    counts.doc
from wanted
inner join vocabulary on wanted.word = vocabulary.word
inner join counts on vocabulary.word_id = counts.word_id
where counts.doc in (select training.doc from training)
group by wanted.phrase_id, wanted.size, counts.doc
having count(*) = wanted.size
