-- One row: how much of the round before's direction is carried on, so that this round undoes none of its work.
-- Reads: gradients
select coalesce(sum(scale * sum_over_k(gradient_k * gradient_k)) / nullif(max(previous_steepness), 0), 0) as carried
from gradients
