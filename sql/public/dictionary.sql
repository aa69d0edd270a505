-- One row per word and emotion: the rtf dictionary.
-- Reads: entries
select
    word,
    emotion,
    rtf as probability,  -- P(emotion | word); a word's probabilities add up to 1
    doc_freq  -- How many training documents have the word
from entries
where not is_pair
