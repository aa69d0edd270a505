-- One row per piece, in lower case and NFC, with one spelling where a script has two.
-- Greek capitals have no accent and no final sigma. Thai and Lao write the vowel am as one character or as two.
-- Reads: bounded
with lowered as (
    select
        piece_id,
        plain,
        nfc_normalize(lower(piece)) as piece
    from bounded
)

select
    piece_id,
    plain,
    case
        when regexp_matches(piece, '[ΐ-ώ\x{307}\x{E4D}\x{ECD}]')
            then regexp_replace(
                regexp_replace(
                    regexp_replace(
                        translate(replace(piece, 'i' || chr(775), 'i'), 'άέήίόύώΐΰς', 'αεηιουωϊϋσ'),
                        'σ($|[^α-ϋἀ-ῷ])', 'ς\1', 'g'
                    ),
                    '\x{E4D}([\x{E48}-\x{E4B}]?)\x{E32}', '\1ำ', 'g'
                ),
                '\x{ECD}([\x{EC8}-\x{ECB}]?)\x{EB2}', '\1ຳ', 'g'
            )
        else piece
    end as piece
from lowered
