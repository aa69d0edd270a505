-- One row per piece, without what clings to a word by an apostrophe: the English 's, and the elided articles
-- and pronouns of French, Italian and Catalan. A bracket or a number that only looks like an emoticon is undone.
-- Reads: unlinked
with apostrophes as (
    select
        piece_id,
        plain,
        case
            when regexp_matches(piece, '[''’‘ʼ＇´`]')
                then regexp_replace(
                    regexp_replace(
                        -- Beside a script without spaces, it is a quotation mark.
                        regexp_replace(
                            regexp_replace(regexp_replace(piece, '[’‘ʼ＇´`]', '''', 'g'), '([ก-႟ក-ៗぁ-힣])''', '\1 ', 'g'),
                            '''([ก-႟ក-ៗぁ-힣])', ' \1', 'g'
                        ),
                        '(?:''s)+($|[^a-z0-9ß-öø-ɏ])', ' \1', 'g'
                    ),
                    '(^|[^a-z0-9ß-öø-ɏ])'
                    || '(?:(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|co|da|de|ne|que|su)ll|un|quest|anch)'')+'
                    || '([aeiouyhà-æè-ïò-öù-üœ])',
                    '\1 \2',
                    'g'
                )
            else piece
        end as piece
    from unlinked
)

select
    piece_id,
    plain,
    case
        when regexp_matches(piece, '\([^ ]|<3')
            then regexp_replace(
                regexp_replace(piece, '[:;=][''-]?\(+([\w"$«“À-ῼぁ-힣])|<(3+(?:[.,]\d|%))', ' \1\2', 'g'),
                '<3+\b', ' <3 ', 'g'
            )
        else piece
    end as piece
from apostrophes
