-- One row per distinct piece. The regexes are slow, and this way they see each piece once.
-- Reads: document_pieces
with distinct_pieces as (
    select distinct piece from document_pieces
)

select
    cast(row_number() over () as integer) as piece_id,
    piece
from distinct_pieces
