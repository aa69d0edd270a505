-- One row per word that the user asked about, in order. A word that the dictionary lacks is in no document.
-- Reads: dictionary_wide, piece_words
with asked as (
    select
        piece_words.word,
        min([piece_words.piece_id, piece_words.place]) as first_place
    from piece_words
    group by piece_words.word
)

select
    asked.word,
    coalesce(dictionary_wide.doc_freq, 0) as doc_freq,
    dictionary_wide.* exclude (word, doc_freq)
from asked
left join dictionary_wide on asked.word = dictionary_wide.word
order by asked.first_place
