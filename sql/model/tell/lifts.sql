-- One row per word of several documents: how much it tells of each emotion. That is its stories' mean excess over
-- the training mean, shrunk as if it had also been in some average stories, so that the words of one story sink.
-- Reads: counts, excesses, retellings, surplus, $average_stories
with retold as (
    select
        counts.word_id,
        sum(surplus.part) as documents,
        sum(surplus.part * surplus.excess_k) as excess_k
    from counts
    inner join surplus on counts.doc = surplus.doc
    group by counts.word_id
),

counted_once as (
    select
        excesses.word_id,
        excesses.doc_freq - coalesce(retold.documents, 0) as documents,
        least(excesses.doc_freq - coalesce(retold.documents, 0), retellings.stories) as stories,
        excesses.excess_k - coalesce(retold.excess_k, 0) as excess_k
    from excesses
    left join retold on excesses.word_id = retold.word_id
    left join retellings on excesses.word_id = retellings.word_id
)

select
    word_id,
    excess_k / documents * stories / (stories + $average_stories) as lift_k
from counted_once
