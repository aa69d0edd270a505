-- One row per term that the vocabulary lacks, with the next free id.
-- Reads: terms, vocabulary
with unseen as (
    select word from terms
    except
    select word from vocabulary
)

select
    cast(row_number() over () + (select coalesce(max(vocabulary.word_id), 0) from vocabulary) as integer) as word_id,
    unseen.word
from unseen
