-- One row per piece, with a space for each link and e-mail address. A site's bare name stays, less its ending.
-- Chinese, Japanese and Korean go on after a link with no space, so they are part of it only where a name would start.
-- Reads: folded
select
    piece_id,
    plain,
    case
        when regexp_matches(piece, '[.@][^ ]|:/')
            then regexp_replace(
                regexp_replace(
                    piece,
                    '(?:(?:https?|s?ftp)://|\bwww\d?\.\w|(?:[\wß-ɏ-]+\.)+[a-z]{2,12}(?::\d+)?(?:/|\?\w+=))'
                    || '(?:[/=_][ぁ-힣]+|[!#-;=?-~À-\x{DFF}Ḁ-ῼ])*'
                    || '|(?:mailto:)?[\wß-ɏ]+(?:[.+''-][\wß-ɏ]+)*@(?:[\wß-ɏ-]+\.)+[a-z]{2,}',
                    ' ',
                    'g'
                ),
                '\b\.(?:(?:com?|org?|net?|gov?|edu|ac)\.[a-z]{2}|com|org|net|gov|edu)($|[^\wß-ɏ])',
                ' \1',
                'g'
            )
        else piece
    end as piece
from folded
