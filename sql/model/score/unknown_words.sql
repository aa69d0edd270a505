-- One row per text that has words which the method does not know: those words, in order.
-- Reads: matches, piece_words
with missed as (
    select
        piece_words.piece_id as doc,
        piece_words.word,
        min(piece_words.place) as place
    from piece_words
    left join matches on piece_words.piece_id = matches.doc and piece_words.word = matches.word
    where matches.word is null
    group by piece_words.piece_id, piece_words.word
)

select
    doc,
    string_agg(word, ' ' order by place) as words
from missed
group by doc
