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
            then array_to_string(list_transform(
                regexp_extract_all(
                    regexp_replace(piece, '&(?:amp;)+', '&', 'g'),
                    '&#[xX][[:xdigit:]]{1,6};?|&#\d{1,7};?|&[[:alnum:]]+[;=]?|[^&]+|&'
                ),
                lambda unit: case
                    when not starts_with(unit, '&') then unit
                    when contains(entities, '|' || unit[2:] || '=')
                        then split_part(split_part(entities, '|' || unit[2:] || '=', 2), '|', 1)
                    when starts_with(unit, '&#') then coalesce(try(chr(cast('0' || trim(unit, '&#;') as integer))), ' ')
                    else unit
                end
            ), '')
        else piece
    end as piece
from with_table
