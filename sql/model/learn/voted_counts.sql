-- One row per training document and term: the document's shares, plain and weighted by the term's frequency there.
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
    per_word.share_k,
    counts.n * per_word.part_k as weighted_k
from counts
inner join per_word on counts.doc = per_word.doc
