-- One row per word, or pair of words, and emotion.
-- Reads: entries
select
    word,
    emotion,
    weight,  -- How far the word raises or lowers the emotion; a word's weights add up to 0
    doc_freq,  -- How many training documents have the word; 0 if it is known only from a lexicon
    idf  -- How rare the word is. Its strength in a text is (1 + ln(occurrences)) * idf
from entries
