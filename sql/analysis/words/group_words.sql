-- One row per word and group that has it: its documents' mean share, and how unlike the rest the group takes it.
-- The group's usual mood and the word's usual effect are taken out, and the rest is shrunk as lifts are.
-- Reads: compared_words, counts, slices, training, $average_stories, $shows_all
with grouped as (
    select
        training.doc,
        slices.slice,
        training.share_k,
        training.share_k - avg(training.share_k) over (partition by slices.slice) as excess_k
    from training
    inner join slices on training.doc = slices.doc
    where slices.slice is not null
),

summed as (
    select
        counts.word_id,
        grouped.slice,
        count(*) as documents,
        avg(grouped.share_k) as share_k,
        sum(grouped.excess_k) as excess_k
    from counts
    inner join grouped on counts.doc = grouped.doc
    where counts.word_id in (select compared_words.word_id from compared_words)
    group by counts.word_id, grouped.slice
),

pooled as (
    select
        word_id,
        sum(excess_k) / sum(documents) as usual_k
    from summed
    group by word_id
    having count(*) > 1 or $shows_all
)

select
    summed.word_id,
    summed.slice,
    summed.documents,
    summed.share_k,
    (summed.excess_k - summed.documents * pooled.usual_k) / (summed.documents + $average_stories) as leaning_k
from summed
inner join pooled on summed.word_id = pooled.word_id
