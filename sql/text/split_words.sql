-- One row per piece, with its words: runs of letters, marks and digits with inner apostrophes, emoji and emoticons.
-- An emoji is a flag, a key, or a picture with its skin tone and whatever is joined to it.
-- $or_whole adds the entries of a user's dictionary that punctuation would cut.
-- Reads: trimmed, $or_whole, $pictures
select
    piece_id,
    coalesce(
        regexp_extract_all(lower(plain), '(?:' || $or_whole || '[a-z0-9à-öø-ÿа-я一-鿿가-힣])+'),
        regexp_extract_all(
            piece,
            '[\x{1F1E6}-\x{1F1FF}]{2}|[#*0-9]\x{20E3}'
            || '|' || $pictures
            || '(?:[\x{1F3FB}-\x{1F3FF}\x{E0020}-\x{E007F}]|\x{200D}[\x{2190}-\x{2BFF}\x{1F000}-\x{1FAFF}])*'
            || '|(?:' || $or_whole || '[\pL\pN])(?:' || $or_whole || '''?[\pL\pM\pN])*'
            || '|[:;][''-]?[()]|\B=[()]|\B[:;]-?[dpo]\b|\B:-?[/|]\B|</?3\b|\^_*\^|\B-_+-\B'
        )
    ) as parts
from trimmed
