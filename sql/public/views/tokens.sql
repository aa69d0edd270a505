-- One row per document and word in it.
-- Reads: counts, lengths, stored, vocabulary
select
    stored.id,  -- The document
    vocabulary.word,  -- The word as the tokenizer gives it, in lower case
    counts.n as occurrences,  -- How often the document has the word
    counts.n / lengths.words as tf  -- The occurrences over the document's number of words
from counts
inner join stored on counts.doc = stored.doc
inner join lengths on counts.doc = lengths.doc
inner join vocabulary on counts.word_id = vocabulary.word_id
where not counts.is_pair
