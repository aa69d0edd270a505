-- One row per word and emotion.
-- Reads: entries
select
    word,
    emotion,
    weight as probability,  -- P(emotion | word); a word's probabilities add up to 1
    doc_freq  -- How many training documents have the word
from entries
