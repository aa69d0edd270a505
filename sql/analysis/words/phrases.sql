-- One row per typed text of several words, with those words.
-- Reads: piece_words, $finds_phrases
select
    piece_id as phrase_id,
    string_agg(word, ' ' order by place) as phrase,
    list_distinct(list(word)) as words
from piece_words
group by piece_id
having count(*) > 1 and $finds_phrases
