-- One row per piece, with the character for each HTML entity. Feeds often escape twice, as in &amp;#39;.
-- A name before an equals sign belongs to a link, and is not found in the table.
-- Reads: untagged, $entities
with with_table as (
    select
        piece_id,
        plain,
        piece,
        $entities as entities
    from untagged
)

select
    piece_id,
    plain,
    case
        when contains(piece, '&')
            then list_aggregate(list_transform(
                regexp_extract_all(
                    regexp_replace(piece, '&(?:amp;)+', '&', 'g'),
                    '&#[xX][[:xdigit:]]{1,6};?|&#\d{1,7};?|&[[:alnum:]]+[;=]?|[^&]+|&'
                ),
                lambda unit: case
                    when unit not like '&_%' then unit
                    -- Of the numbers, only 128 to 159 are in the table.
                    when (unit not like '&#%' or unit like '&#1__;') and contains(entities, '|' || unit[2:] || '=')
                        then split_part(
                            substr(entities, instr(entities, '|' || unit[2:] || '=') + strlen(unit) + 1, 2), '|', 1
                        )
                    when unit like '&#%' then coalesce(try(chr(cast('0' || trim(unit, '&#;') as integer))), ' ')
                    else unit
                end
            ), 'string_agg', '')
        else piece
    end as piece
from with_table
