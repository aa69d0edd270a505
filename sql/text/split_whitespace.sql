-- One row per piece, with what its spaces, line breaks and other control characters separate.
-- Reads: normalized
select
    piece_id,
    regexp_extract_all(piece, '[^\pZ\p{Cc}]+') as parts
from normalized
