-- One row per piece, with its runs of accents cut to a limit: NFC sorts them in quadratic time.
-- The linter cannot parse a lambda with two parameters.
-- noqa: disable=PRS,LT01
-- Reads: uncapped, $accents, $between_tabs, $most_accents
select
    * replace (
        case
            when strlen(piece) > 2 * $most_accents and strlen(piece) > length(piece)
                then list_aggregate(list_transform(
                    -- Tabs set each run of accents apart, in an even place.
                    string_split(
                        regexp_replace(replace(piece, chr(9), ' '), $accents || '+', $between_tabs, 'g'), chr(9)
                    ),
                    lambda run, place: case when place % 2 = 1 then run else left(run, $most_accents) end
                ), 'string_agg', '')
            else piece
        end as piece
    )
from uncapped
