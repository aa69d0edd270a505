-- One value: the words of the caller's text, in order.
-- Reads: piece_words
select coalesce(list(word order by place), []) as words
from piece_words
