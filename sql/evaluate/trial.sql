-- One row: how well a penalty does on the held-out documents.
select
    $penalty as penalty,
    avg(coalesce(pearson, 0)) as pearson
from correlations
