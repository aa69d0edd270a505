-- One row per part that a Python tokenizer has divided. They come as two strings, with a line for each part.
-- Reads: $lines, $parts
with paired as (
    select
        unnest(string_split($parts, chr(10))) as part,
        unnest(string_split($lines, chr(10))) as line
)

select
    part,
    case when line = '' then [] else string_split(line, ' ') end as words
from paired
