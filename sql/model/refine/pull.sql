-- One row per term: the grouped sum of the residuals of its documents. The first join-and-sum of a round.
-- x_ij is the term's strength, scaled to unit length per document.
-- Reads: residuals, strengths
with features as (
    select
        strengths.word_id,
        strengths.strength / residuals.norm as x,
        residuals.residual_k
    from strengths
    inner join residuals on strengths.doc = residuals.doc
)

select
    word_id,
    sum(x) as total_x,
    sum(x * x) as squared_x,
    sum(x * residual_k) as pull_k
from features
group by word_id
