-- The lexicons' values, with each word's spelling for its id.
-- Reads: lexicon_values, vocabulary
select
    vocabulary.word as word_id,
    lexicon_values.category_id,
    lexicon_values.value
from lexicon_values
inner join vocabulary on lexicon_values.word_id = vocabulary.word_id
