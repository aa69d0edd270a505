-- One row: how many texts were added again, after an earlier load or file had them with other votes.
-- Reads: changes, input_rows, stored, $last_doc
with added as (
    select
        input_rows.text_hash,
        input_rows.file_id,
        input_rows.votes_k
    from input_rows
    inner join changes on input_rows.row_id = changes.row_id
    where changes.change = 'added' and input_rows.text is not null
),

sightings as (
    select
        text_hash,
        -1 as file_id,
        votes_k
    from stored
    where doc <= $last_doc
    union all
    from added
),

returning_texts as (
    select text_hash
    from sightings
    group by text_hash
    having min(file_id) < max(file_id) and max(file_id) >= 0 and any_over_k(min(votes_k) < max(votes_k))
)

select count(*) as texts from returning_texts
