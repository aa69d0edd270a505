-- One row per word of a piece. A term is what the dictionary weighs: a word, or a pair of words.
-- Reads: piece_words
select
    piece_id,
    word,
    false as is_pair
from piece_words
