-- One row per word of a list that the caller has already cut into words.
-- Reads: parts
select
    piece_id,
    place,
    lower(word) as word
from parts
where word <> ''
