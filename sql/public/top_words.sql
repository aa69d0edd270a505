-- One row per word that tells of an emotion, the most telling first, among the words that the method keeps.
-- Reads: matches, stop_words, $emotion, $how_many
with candidates as (
    select
        matches.word,
        matches.doc_freq,
        first_over_k(case when $emotion = $name_k then matches.lift_k end) as lift,
        first_over_k(case when $emotion = $name_k then matches.weight_k end) as weight
    from matches
    where
        matches.doc_freq > 1
        and matches.word not in (select stop_words.word from stop_words)
        and not regexp_full_match(matches.word, '[\pN\pP]+|[a-z]')  -- nor numbers, nor the u and s of U.S.
)

select
    word,
    lift,
    weight,
    doc_freq
from candidates
where lift > 1e-12
qualify row_number() over (order by lift desc, word asc) <= $how_many
order by lift desc, word asc
