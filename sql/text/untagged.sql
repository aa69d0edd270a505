-- One row per piece, with a space for each HTML tag, comment, script and style.
-- A tag with attributes needs a value among them, so that "a <b and c> d" keeps its words.
-- A bare name with capitals may be a title, as in <Parasite>, unless it is one of HTML's.
-- Reads: marked_up
select
    * replace (
        case
            when contains(piece, '<')
                then regexp_replace(
                    piece,
                    '(?i:<(?:script|style)\b[^<>]*>(?:[^<]|<[^/s<]|<s[^ct<])*</(?:script|style)>)'
                    || '|<!--[^<]*?-->|<[!?][a-zA-Z][^<>]*>|<!\[CDATA\['
                    || '|<[a-zA-Z][\w:-]*(?:\s+[\w:-]+)*\s+[\w:-]+\s*=\s*(?:"[^"<]*"|''[^''<]*''|[^\s<>="''])'
                    || '(?:"[^"<]*"|[^<>])*?>'
                    || '|</[a-zA-Z][\w:-]*\s*>|<[a-zA-Z][\w:-]*\s*/>|<[a-z][a-z0-9:-]*\s*>'
                    || '|(?i:<(?:[abipu]|[bh]r|h[1-6]|[ou]l|li|t[dhr]|em'
                    || '|div|span|font|strong|center|table|body|html)\s*>)',
                    ' ',
                    'g'
                )
            else piece
        end as piece
    )
from marked_up
