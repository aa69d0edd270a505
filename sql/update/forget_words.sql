-- Deletes the word counts of documents that are gone, and the words that only they had.
-- Reads: counts, entry_words, live_segments, profiles, stored, stored_segments, vocabulary
delete from counts
where counts.doc not in (select stored.doc from stored);

delete from profiles
where profiles.doc not in (select stored.doc from stored);

delete from vocabulary
where
    vocabulary.word_id not in (select counts.word_id from counts)
    and vocabulary.word_id not in (select entry_words.word_id from entry_words);

delete from stored_segments
where stored_segments.part not in (select live_segments.part from live_segments);
