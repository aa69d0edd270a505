-- One row per word of a piece, after a Python tokenizer has divided or stemmed its parts.
-- A part is far shorter than 2^32 words, so one number keeps the order of both.
-- Reads: parts, segments
select
    parts.piece_id,
    parts.place * 4294967296 + generate_subscripts(segments.words, 1) as place,
    unnest(segments.words) as word
from parts
inner join segments on parts.word = segments.part
