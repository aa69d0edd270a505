-- One row per --match and word of it.
-- Reads: piece_words
select distinct
    piece_id as query_id,
    word
from piece_words
