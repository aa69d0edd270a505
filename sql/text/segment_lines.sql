-- One row per part that a Python tokenizer has divided. It gives a line of words for each line of a portion.
-- Reads: divided_portions, portions
with paired as (
    select
        unnest(string_split(portions.parts, chr(10))) as part,
        unnest(string_split(divided_portions.lines, chr(10))) as line
    from divided_portions
    inner join portions on divided_portions.portion = portions.portion
)

select
    part,
    case when line = '' then [] else string_split(line, ' ') end as words
from paired
