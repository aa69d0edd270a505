-- One row per term: Σ_i x_ij · residual_ik. The first join-and-sum of a round.
-- x_ij is the term's strength, scaled to unit length per document. Its idf is the same throughout, and so comes last.
-- Reads: damped_counts, frequencies, residuals
with scaled as (
    select
        doc,
        1 / norm as scale,
        residual_k / norm as scaled_k
    from residuals
),

summed as (
    select
        damped_counts.word_id,
        sum(damped_counts.damped * scaled.scale) as total,
        sum(damped_counts.damped * scaled.scale * damped_counts.damped * scaled.scale) as squares,
        sum(damped_counts.damped * scaled.scaled_k) as sum_k
    from damped_counts
    inner join scaled on damped_counts.doc = scaled.doc
    group by damped_counts.word_id
)

select
    summed.word_id,
    frequencies.idf,
    frequencies.idf * summed.total as total_x,
    frequencies.idf * frequencies.idf * summed.squares as squared_x,
    frequencies.idf * summed.sum_k as pull_k
from summed
inner join frequencies on summed.word_id = frequencies.word_id
