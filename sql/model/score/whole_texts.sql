-- One row per text, as a single piece.
-- Reads: texts
select
    doc as piece_id,
    text as piece
from texts
