-- One row per training document that retells a story: the part of it that is too much, if the story is to count once.
-- A story is the copies of a text, or the texts of a word whose witnesses are nearly all alike.
-- Reads: corpus, promising_counts, retellings, training
with tellings as (
    select
        promising_counts.doc,
        retellings.texts * retellings.alike_share as times
    from promising_counts
    inner join retellings on promising_counts.word_id = retellings.word_id
    where retellings.alike_share >= 0.7
),

longest as (
    select
        doc,
        max(times) as times
    from tellings
    group by doc
),

copied as (
    select
        words_hash,
        count(*) as copies
    from training
    group by words_hash
    having count(*) > 1
)

select
    training.doc,
    1 - 1 / (coalesce(longest.times, 1) * coalesce(copied.copies, 1)) as part,
    training.share_k - corpus.mean_k as excess_k
from training
left join longest on training.doc = longest.doc
left join copied on training.words_hash = copied.words_hash
cross join corpus
where longest.times is not null or copied.copies is not null
