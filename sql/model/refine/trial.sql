-- One row: how well a penalty does on the held-out documents.
-- Reads: correlations, $penalty
select
    $penalty as penalty,
    sum(coalesce(pearson, 0)) as total_pearson
from correlations
