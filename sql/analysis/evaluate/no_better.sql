-- One row per method whose mean Pearson does not beat the baseline's.
-- Reads: metrics, $methods
with means as (
    select
        method,
        sum(pearson * documents) / sum(documents) as pearson
    from metrics
    group by method
),

bar as (
    select pearson
    from means
    where method = 'baseline'
)

select means.method
from means
cross join bar
where means.method <> 'baseline' and means.pearson <= bar.pearson + 1e-12
order by list_position($methods, means.method)
