-- One row per pair of methods and metric: Student's t, paired over the training shares. NULL if they never differ.
-- Reads: sweep
with measures as (
    unpivot (from sweep) on train_pearson, train_accuracy, test_pearson, test_accuracy
    into name metric value score
),

pairs as (
    select
        unnest(['rtf-min', 'rtf-min', 'rtf']) as method,
        unnest(['rtf', 'random', 'random']) as versus
),

differences as (
    select
        pairs.method,
        pairs.versus,
        measures.metric,
        sum(if(measures.method = pairs.method, measures.score, -measures.score)) as difference
    from pairs
    inner join measures on measures.method in (pairs.method, pairs.versus)
    group by pairs.method, pairs.versus, measures.metric, measures.training_share
)

select
    method,
    versus,
    metric,
    avg(difference) as mean_difference,
    if(stddev_samp(difference) > 1e-12, avg(difference) / stddev_samp(difference) * sqrt(count(*)), null) as t,
    count(*) - 1 as degrees_of_freedom
from differences
group by method, versus, metric
