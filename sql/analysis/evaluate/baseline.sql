-- One row per test document: the training mean of its slice or else of all documents, whatever the text says.
-- Reads: answers, placings, summary, training, training_slices
with slice_means as (
    select
        cast(training_slices.slice as varchar) as slice,
        avg(training.share_k) as mean_k
    from training
    inner join training_slices on training.doc = training_slices.doc
    group by training_slices.slice
)

select
    answers.doc,
    coalesce(slice_means.mean_k, summary.mean_k) as score_k
from answers
inner join placings on answers.doc = placings.doc
left join slice_means on cast(placings.slice as varchar) is not distinct from slice_means.slice
cross join summary
