-- One row per distinct part, divided by the Python tokenizer that emosql registers on its own connections.
-- Reads: parts, $segment
with distinct_parts as (
    select distinct word as part from parts
)

select
    part,
    regexp_extract_all($segment(part), '[^ ]+') as words
from distinct_parts
