-- Deletes the saved predictions that these replace: the whole series or, to append, the rows with the same ids.
-- A row with no id also replaces one that was saved under its row number, with the same text, date and audience.
-- Reads: input_rows, predicted, saved, $appends, $audience, $saved_as, $saved_audience
delete from saved
where
    saved.name = $saved_as
    and (
        not $appends
        or saved.id in (select predicted.id from predicted)
        or [saved.text, cast(saved.published_at as varchar), $saved_audience] in (
            select [input_rows.text, cast(input_rows.published_at as varchar), $audience]
            from input_rows
            where input_rows.id is null
        )
    )
