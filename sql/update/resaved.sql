-- The same rows, with a hash that stays the same when another program saves the text with its own line ends or accents.
-- NFC is slow, so only a text with loose accents or Korean letters goes through it.
-- Reads: hashed_texts
select
    * replace (
        hash(replace(
            if(regexp_matches(text, '[\x{300}-\x{36F}ᄀ-ᇿ\x{3099}\x{309A}]'), nfc_normalize(text), text),
            chr(13), ''
        )) as text_hash
    )
from hashed_texts
