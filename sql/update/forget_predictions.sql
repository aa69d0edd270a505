-- Deletes the saved predictions that these replace: the whole series or, to append, the rows with the same ids.
-- Reads: predicted, saved, $appends, $saved_as
delete from saved
where saved.name = $saved_as and (not $appends or saved.id in (select predicted.id from predicted))
