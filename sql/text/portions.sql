-- One row per portion of the parts that a Python tokenizer has yet to divide, with a line for each.
-- In order, neighbours need the same parts of its dictionary, which stay in the CPU's cache.
-- Reads: known_segments, parts, $parts_per_portion
with distinct_parts as (
    select distinct parts.word as part
    from parts
    anti join known_segments on parts.word = known_segments.part
),

numbered as (
    select
        part,
        (row_number() over (order by part) - 1) // $parts_per_portion as portion
    from distinct_parts
)

select
    portion,
    string_agg(part, chr(10)) as parts
from numbered
group by portion
