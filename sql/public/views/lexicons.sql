-- One row per lexicon, word and category: the database's copy of each --lexicon, through its tokenizer.
-- Reads: lexicon_values, vocabulary, $category_names, $lexicon_names
select
    $lexicon_names[lexicon_values.category_id] as lexicon,  -- The name of its file, or english
    vocabulary.word,  -- The word as the tokenizer gives it
    $category_names[lexicon_values.category_id] as category,  -- An emotion, or a vector's dimension
    sum(lexicon_values.value) as value  -- The mean over the entries that meet in this word
from lexicon_values
inner join vocabulary on lexicon_values.word_id = vocabulary.word_id
group by lexicon_values.category_id, vocabulary.word
