-- One row per method at one training share: its dictionary, and both metrics on the training and the test part.
-- Reads: model, on_test, on_training, $share
with sizes as (
    select
        count(*) as words,
        count(*) filter (where not kept_by_max) as by_max,
        count(*) filter (where not kept_by_ave) as by_ave,
        count(*) filter (where not kept_by_min) as by_min
    from model
    where not is_pair
),

measured as (
    select
        on_training.method,
        on_training.documents,
        sizes.words,
        case
            when on_training.method = 'rtf-max' then sizes.by_max
            when on_training.method = 'rtf-ave' then sizes.by_ave
            when on_training.method in ('rtf-min', 'random') then sizes.by_min
            else 0
        end as pruned,
        on_training.pearson as train_pearson,
        on_training.accuracy as train_accuracy,
        on_test.pearson as test_pearson,
        on_test.accuracy as test_accuracy
    from on_training
    inner join on_test on on_training.method = on_test.method
    cross join sizes
)

select
    $share as training_share,
    method,
    documents,
    words,
    pruned,
    pruned / words as pruned_share,
    train_pearson,
    train_accuracy,
    test_pearson,
    test_accuracy
from measured
