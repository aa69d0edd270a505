-- One row per term: the grouped sums of its documents' shares, plain and weighted by the term's frequency there.
-- Reads: counts, training
with per_word as (
    select
        doc,
        share_k,
        share_k / words as part_k
    from training
)

select
    counts.word_id,
    counts.is_pair,
    count(*) as doc_freq,
    sum(per_word.share_k) as total_k,
    sum(counts.n * per_word.part_k) as mass_k
from counts
inner join per_word on counts.doc = per_word.doc
group by counts.word_id, counts.is_pair
