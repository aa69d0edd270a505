-- One row per evaluation, of the default method if that was tested; with no evaluation, a row that says so.
-- Reads: tests, $default_method, $on_training
with whole as (
    -- Slices and periods hold different documents, so their means and variances add up.
    select
        name,
        saved_at,
        tested_on,
        method,
        sum(documents) as documents,
        sum(accuracy * documents) / sum(documents) as accuracy,
        sum(pearson * documents) / sum(documents) as pearson,
        sqrt(sum(pow(margin * documents, 2))) / sum(documents) as margin
    from tests
    group by name, saved_at, tested_on, method
),

compared as (
    select
        model.*,
        guess.accuracy as baseline_accuracy,
        guess.pearson as baseline_pearson
    from whole as model
    inner join whole as guess on model.name = guess.name and guess.method = 'baseline'
    where model.method <> 'baseline'
    qualify row_number() over (partition by model.name order by model.method <> $default_method, model.method) = 1
)

select  -- noqa: AM07
    name,
    saved_at,
    tested_on,
    method,
    cast(documents as bigint) as documents,
    accuracy,
    baseline_accuracy,
    pearson,
    baseline_pearson,
    case
        when tested_on = $on_training then 'Cannot tell: it had learned from these stories'
        when margin is null then 'Cannot tell from this test'
        when pearson - baseline_pearson > margin then 'Better than guessing'
        else 'No better than guessing'
    end as verdict
from compared
union all by name
select 'Not measured yet. Run emosql evaluate --save NAME on stories with votes, then publish again.' as verdict
where not exists (select 1 from compared)
