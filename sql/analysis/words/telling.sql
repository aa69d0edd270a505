-- One row per emotion asked about and word that tells of it, among the words that the method keeps.
-- Reads: listable, question, weights
with candidates as (
    select
        question.asked as emotion,
        listable.word,
        listable.doc_freq,
        question.how_many,
        first_over_k(case when question.asked = $name_k then listable.lift_k end) as lift,
        first_over_k(case when question.asked = $name_k then weights.weight_k end) as weight
    from listable
    inner join weights on listable.word_id = weights.word_id
    cross join question
)

select
    emotion,
    row_number() over (partition by emotion order by round(lift, 12) desc, word asc) as rank,
    word,
    lift,
    weight,
    doc_freq
from candidates
where lift > 1e-12
qualify rank <= how_many
