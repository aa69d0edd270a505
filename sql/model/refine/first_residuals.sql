-- One row per training document: the length of its vector of strengths, and what the training mean gets wrong.
-- Reads: corpus, sums, training
select
    training.doc,
    sums.norm,
    training.share_k - corpus.mean_k as residual_k
from training
inner join sums on training.doc = sums.doc
cross join corpus
