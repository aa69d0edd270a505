-- One row per training document: the length of its vector of strengths, and what the training mean gets wrong.
-- Reads: corpus, strengths, training
with norms as (
    select
        doc,
        sqrt(sum(strength * strength)) as norm
    from strengths
    group by doc
)

select
    training.doc,
    norms.norm,
    training.share_k - corpus.mean_k as residual_k
from training
inner join norms on training.doc = norms.doc
cross join corpus
