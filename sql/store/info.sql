-- One row: what the database holds, and its settings.
-- Reads: audiences, fingerprint, model, saved, stored, summary, $amplify, $audience, $built_by, $database,
-- Reads: $default_method, $format_version, $holds_documents, $is_snapshot, $lexicons, $min_votes, $rules_version,
-- Reads: $tokenizer, $tokenizer_version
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
),

of_audiences as (
    select nullif(count(*), 0) as audiences from audiences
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
    $format_version as format_version,
    $rules_version as rules_version,
    $built_by as built_by,
    fingerprint.fingerprint,
    cast($audience as varchar) as audience,
    of_audiences.audiences,
    cast($lexicons as varchar[]) as lexicons,
    summary.lexicon_penalty,
    summary.lexicon_gain
from summary
cross join of_documents
cross join of_words
cross join of_predictions
cross join of_audiences
cross join fingerprint
