-- One row per id in the input: what it does to the stored documents.
-- A document keeps its number, and so its word counts, for as long as its text is the same.
-- Reads: input_rows, latest, stored, $last_doc, $same_others
with compared as (
    select
        latest.row_id,
        latest.id,
        latest.shared_by_files,
        stored.doc as old_doc,
        coalesce(stored.text_hash = input_rows.text_hash, false) as same_text,
        case
            when stored.doc is null then 'added'
            when
                same_text and (stored.published_at is not distinct from input_rows.published_at)
                and not any_over_k(stored.votes_k <> input_rows.votes_k) and ($same_others)
                then 'unchanged'
            else 'replaced'
        end as change
    from latest
    inner join input_rows on latest.row_id = input_rows.row_id
    left join stored on latest.id = stored.id
)

select
    *,
    cast(if(same_text, old_doc, $last_doc + count_if(not same_text) over (order by row_id)) as integer) as doc
from compared
