-- One row per entry of a lexicon that is a term. Entries that meet in one word are averaged, so each has a part of it.
-- Reads: entry_terms, vocabulary
select
    entry_terms.entry_id,
    vocabulary.word_id,
    1 / count(*) over (partition by vocabulary.word_id) as part
from entry_terms
inner join vocabulary on entry_terms.word = vocabulary.word
