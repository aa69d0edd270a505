-- One row per part that a Python tokenizer has divided. They come as two strings, with a line for each part
-- and a tab between portions.
-- Reads: $lines, $parts
with portioned as (
    select
        unnest(string_split($parts, chr(9))) as parts,
        unnest(string_split($lines, chr(9))) as lines
),

paired as (
    select
        unnest(string_split(parts, chr(10))) as part,
        unnest(string_split(lines, chr(10))) as line
    from portioned
)

select
    part,
    case when line = '' then [] else string_split(line, ' ') end as words
from paired
