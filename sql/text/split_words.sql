-- One row per piece, with its words: runs of letters, marks and digits with inner apostrophes, and each emoji.
-- An emoji is a flag, or a picture with its skin tone and whatever is joined to it.
-- Reads: normalized
select
    piece_id,
    regexp_extract_all(
        piece,
        '[\pL\pN][\pL\pM\pN]*(?:''[\pL\pM\pN]+)*'
        || '|[\x{1F1E6}-\x{1F1FF}]{2}'
        || '|[\x{1F000}-\x{1FAFF}\x{2600}-\x{27BF}\x{231A}\x{231B}\x{23E9}-\x{23FA}\x{2B05}-\x{2B07}\x{2B50}\x{2B55}‼⁉]'
        || '(?:[\x{1F3FB}-\x{1F3FF}]|\x{200D}[\x{1F000}-\x{1FAFF}\x{2600}-\x{27BF}])*'
    ) as parts
from normalized
