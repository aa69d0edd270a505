-- One row: what the database holds, and its settings.
-- Reads: model, saved, stored, summary, $amplify, $database, $default_method, $format_version, $holds_documents,
-- Reads: $is_snapshot, $min_votes, $tokenizer, $tokenizer_version
with of_documents as (
    select
        count(*) as documents,
        min(published_at) as first_published,
        max(published_at) as last_published
    from stored
),

of_words as (
    select
        count(*) filter (where not is_pair) as words,
        count(*) filter (where is_pair) as word_pairs,
        count(*) filter (where not kept_by_max) as pruned_by_max,
        count(*) filter (where not kept_by_ave) as pruned_by_ave,
        count(*) filter (where not kept_by_min) as pruned_by_min
    from model
),

of_predictions as (
    select count(*) as saved_predictions from saved
)

select
    $database as database,
    of_documents.documents,
    summary.documents as training_documents,
    of_documents.first_published,
    of_documents.last_published,
    list_over_k($name_k) as emotions,
    of_words.*,
    $tokenizer as tokenizer,
    cast($tokenizer_version as varchar) as tokenizer_version,
    $default_method as method,
    summary.penalty,
    $amplify as amplify,
    $min_votes as min_votes,
    of_predictions.saved_predictions,
    $holds_documents as holds_documents,
    $is_snapshot as is_snapshot,
    $format_version as format_version
from summary
cross join of_documents
cross join of_words
cross join of_predictions
