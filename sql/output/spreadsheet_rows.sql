-- One row per row to write as CSV. A text that a spreadsheet would run gets an apostrophe, which the sequence counts.
-- Only a text's first character is looked at, unless it could open a formula.
-- Reads: written_rows, $apostrophes, $formula, $formula_openers, $plain_number
select
    case
        when typeof(columns(*)) <> 'VARCHAR' and typeof(columns(*)) not like 'ENUM%' then cast(columns(*) as varchar)
        when not list_contains($formula_openers, unicode(cast(columns(*) as varchar))) then cast(columns(*) as varchar)
        when
            regexp_matches(cast(columns(*) as varchar), $formula)
            and not regexp_full_match(cast(columns(*) as varchar), $plain_number)
            then if(nextval($apostrophes) > 0, '''', '') || cast(columns(*) as varchar)
        else cast(columns(*) as varchar)
    end
from written_rows
