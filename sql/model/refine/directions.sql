-- One row per term: the direction of a later round of conjugate gradient, preconditioned by the diagonal.
-- Reads: gradients, momentum
select
    gradients.word_id,
    gradients.idf,
    gradients.total_x,
    gradients.scale,
    gradients.weight_k,
    gradients.gradient_k,
    gradients.scale * gradients.gradient_k + momentum.carried * gradients.previous_k as direction_k
from gradients
cross join momentum
