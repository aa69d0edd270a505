-- One row per term: the direction of a later round of conjugate gradient, preconditioned by the diagonal.
-- Reads: gradients, steepness
select
    gradients.word_id,
    gradients.idf,
    gradients.total_x,
    gradients.scale,
    gradients.weight_k,
    gradients.scale * gradients.gradient_k + steepness.momentum * gradients.previous_k as direction_k
from gradients
cross join steepness
