-- One row per word, or pair of words, and emotion: the dictionary of the refined method.
-- Reads: entries
select
    word,
    emotion,
    refined as weight,  -- How far the word raises or lowers the emotion; a word's weights add up to 0
    doc_freq
from entries
