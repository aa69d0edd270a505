-- One row per training document: the length of its vector of strengths, and what the starting weights get wrong.
-- Reads: sums, training
select
    training.doc,
    sums.norm,
    training.share_k - sums.sum_k / sums.norm as error_k
from training
inner join sums on training.doc = sums.doc
