-- One row per stop word, as it is written and as the tokenizer gives it.
-- Reads: piece_words, stop_words
select word from stop_words
union
select min(word) as word
from piece_words
group by piece_id
having count(*) = 1
