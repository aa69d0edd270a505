-- One row per part of a piece, in order. With a SQL tokenizer these are the words.
-- Reads: split
select
    piece_id,
    generate_subscripts(parts, 1) as place,
    unnest(parts) as word
from split
