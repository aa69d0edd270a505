-- One row per entry and category of the lexicons. A word's rows add up to L_j, the mean of its entries.
-- Reads: entry_words, lexicon_entries
select
    entry_words.word_id,
    lexicon_entries.first_category + generate_subscripts(lexicon_entries.numbers, 1) - 1 as category_id,
    unnest(lexicon_entries.numbers) * entry_words.part as value
from lexicon_entries
inner join entry_words on lexicon_entries.entry_id = entry_words.entry_id
