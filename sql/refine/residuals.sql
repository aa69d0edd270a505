-- One row per training document: what the training mean gets wrong. The first round starts from these.
select
    training.doc,
    training.share_k - corpus.mean_k as residual_k
from training
cross join corpus
