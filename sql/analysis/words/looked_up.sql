-- One row per word or phrase that the user asked about, in order. One that the dictionary lacks is in no document.
-- Reads: dictionary_wide, phrases, piece_words, texts, wide_phrases, $is_ngrams, $method
with single_words as (
    select
        piece_words.word,
        min([piece_words.piece_id, piece_words.place]) as first_place
    from piece_words
    where piece_words.piece_id not in (select phrases.phrase_id from phrases)
    group by piece_words.word
),

found as (
    select
        single_words.first_place,
        single_words.word,
        dictionary_wide.* exclude (word),
        $method as method
    from single_words
    left join dictionary_wide on single_words.word = dictionary_wide.word
    union all
    select
        [phrases.phrase_id] as first_place,
        case when $is_ngrams then texts.text else phrases.phrase end as word,
        wide_phrases.* exclude (word),
        'documents' as method
    from phrases
    inner join texts on phrases.phrase_id = texts.doc
    left join wide_phrases on phrases.phrase_id = wide_phrases.word
)

select * exclude (first_place) replace (coalesce(doc_freq, 0) as doc_freq)
from found
order by first_place
