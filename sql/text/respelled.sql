-- One row per piece, with plain letters for wide, bold, joined and other variants, and without what is not read aloud:
-- invisible characters, the vowel points of Arabic and Hebrew, and joiners outside emoji.
-- The linter cannot parse a lambda with two parameters.
-- noqa: disable=PRS,LT01
-- Reads: decoded, $between_tabs, $plain_forms, $unspoken, $variants
with with_table as (
    select
        piece_id,
        plain,
        piece,
        $plain_forms as plain_forms
    from decoded
)

select
    piece_id,
    plain,
    case
        when strlen(piece) > length(piece)
            then regexp_replace(
                list_aggregate(list_transform(
                    -- Tabs set each variant apart, in an even place.
                    string_split(regexp_replace(replace(piece, chr(9), ' '), $variants, $between_tabs, 'g'), chr(9)),
                    lambda unit, place: case
                        when place % 2 = 1 then unit
                        else split_part(substr(plain_forms, instr(plain_forms, unit || '=') + 2, 19), '|', 1)
                    end
                ), 'string_agg', ''),
                $unspoken || '|([^\x{2000}-\x{2BFF}\x{1F000}-\x{1FAFF}])\x{200D}+',
                '\1',
                'g'
            )
        else piece
    end as piece
from with_table
