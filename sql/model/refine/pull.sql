-- One row per term: Σ_i x_ij · residual_ik. The first join-and-sum of a round.
-- x_ij is the term's strength, scaled to unit length per document. Its idf is the same throughout, and so comes last.
-- Reads: frequencies, scaled_counts
with summed as (
    select
        word_id,
        sum(unit_count) as total,
        sum(unit_count * unit_count) as squares,
        sum(pull_k) as sum_k
    from scaled_counts
    group by word_id
)

select
    summed.word_id,
    frequencies.idf,
    frequencies.idf * summed.total as total_x,
    frequencies.idf * frequencies.idf * summed.squares as squared_x,
    frequencies.idf * summed.sum_k as pull_k
from summed
inner join frequencies on summed.word_id = frequencies.word_id
