-- The scored rows, with ids that hold from one night to the next.
-- A row's number starts again in each input, so a row with no id gets a hash of its text, date and audience instead.
-- Reads: input_rows, predicted, $audience
with lasting as (
    select
        row_id,
        coalesce(id, left(md5(concat(text_hash, ' ', published_at, $audience)), 16)) as id
    from input_rows
)

select predicted.* replace (lasting.id as id)
from predicted
inner join lasting on predicted.row_id = lasting.row_id
