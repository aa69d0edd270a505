-- One row per phrase and document that has its words side by side, in order.
-- Reads: document_words, phrase_candidates, phrases
with lines as (
    select
        piece_id as doc,
        concat(' ', string_agg(word, ' ' order by place), ' ') as line
    from document_words
    group by piece_id
)

select phrase_candidates.*
from phrase_candidates
inner join phrases on phrase_candidates.phrase_id = phrases.phrase_id
inner join lines on phrase_candidates.doc = lines.doc
where contains(lines.line, concat(' ', phrases.phrase, ' '))
