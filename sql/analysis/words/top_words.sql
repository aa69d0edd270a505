-- One row per word that tells of an emotion, the most telling first, among the words that the method keeps.
-- Reads: model, question, stop_words, weights
with candidates as (
    select
        weights.word,
        weights.doc_freq,
        question.how_many,
        first_over_k(case when question.asked = $name_k then model.lift_k end) as lift,
        first_over_k(case when question.asked = $name_k then weights.weight_k end) as weight
    from weights
    inner join model on weights.word_id = model.word_id
    cross join question
    where
        weights.doc_freq > 1
        and weights.word not in (select stop_words.word from stop_words)
        and not regexp_full_match(weights.word, '[\pN\pP]+|[a-z]')  -- nor numbers, nor the u and s of U.S.
)

select
    word,
    lift,
    weight,
    doc_freq
from candidates
where lift > 1e-12
qualify row_number() over (order by lift desc, word asc) <= how_many
order by lift desc, word asc
