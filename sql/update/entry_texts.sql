-- The lexicons' entries as texts, whose script chooses the tokenizer where there is no document.
-- Reads: lexicon_entries
select
    entry as text,
    hash(entry) as text_hash
from lexicon_entries
