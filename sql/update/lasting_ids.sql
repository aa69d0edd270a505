-- The scored rows, with ids that hold from one night to the next.
-- A row's number starts again in each input, so a row with no id gets a hash of its text and date instead.
-- Reads: input_rows, predicted
select
    predicted.* replace (
        coalesce(input_rows.id, left(md5(concat(input_rows.text_hash, ' ', input_rows.published_at)), 16)) as id
    )
from predicted
inner join input_rows on predicted.row_id = input_rows.row_id
