-- One row per piece: the characters and adjacent pairs of its runs in scripts without spaces, and its other words.
-- Reads: split_words
with marked as (
    -- No word holds a space or a tab, so a tab can flag such a run and spaces can set it apart.
    select
        piece_id,
        regexp_replace(
            array_to_string(parts, ' '),
            '[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]+',
            ' ' || chr(9) || '\0 ',
            'g'
        ) as line
    from split_words
),

-- A flagged run is a list of characters. Any other word is a list of itself, and so has no pairs.
units as (
    select
        piece_id,
        list_transform(
            regexp_extract_all(line, '[^ ]+'),
            lambda run: case when starts_with(run, chr(9)) then string_split(run[2:], '') else [run] end
        ) as runs
    from marked
)

select
    piece_id,
    flatten(list_transform(
        runs,
        lambda run: run || list_transform(list_zip(run, run[2:], true), lambda pair: pair[1] || pair[2])
    )) as parts
from units
