-- One row per id in the input: what it does to the stored documents. A column that the input lacks changes nothing.
-- A document keeps its number, and so its word counts, for as long as its text is the same.
-- Reads: offers, stored, $last_doc, $same_others
with compared as (
    select
        offers.row_id,
        offers.text_file,
        offers.text_row,
        offers.has_date,
        offers.id,
        offers.shared_by_files,
        stored.doc as old_doc,
        stored.doc is not null and (offers.text_row is null or stored.text_hash = offers.text_hash) as same_text,
        not offers.has_date or (stored.published_at is not distinct from offers.published_at) as same_date,
        case
            when stored.doc is null then 'added'
            when
                same_text and same_date and not any_over_k(stored.votes_k <> offers.votes_k) and ($same_others)
                then 'unchanged'
            else 'replaced'
        end as change
    from offers
    left join stored on offers.id = stored.id
)

select
    *,
    cast(if(same_text, old_doc, $last_doc + count_if(not same_text) over (order by row_id)) as integer) as doc
from compared
