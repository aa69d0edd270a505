-- One row per piece, in NFC and lower case, with one kind of apostrophe.
-- Variation selectors and soft hyphens are invisible, and would glue or split words.
-- Reads: bounded
select
    piece_id,
    regexp_replace(replace(lower(nfc_normalize(piece)), '’', ''''), '[\x{FE0E}\x{FE0F}\x{AD}]', '', 'g') as piece
from bounded
