-- Deletes the word counts of documents that are gone, and the words that only they had.
-- Reads: counts, lengths, stored, vocabulary
delete from counts
where counts.doc not in (select stored.doc from stored);

delete from lengths
where lengths.doc not in (select stored.doc from stored);

delete from vocabulary
where vocabulary.word_id not in (select counts.word_id from counts);
