-- One row per known term of a document: how strongly it speaks there, beside what is known of it.
-- The 1 / length in tf is left out: it is the same for a whole document, and cancels when scores are made to sum to 1.
-- Reads: counts, known, $amplify, $method, $word_key
select
    counts.doc,
    counts.n,
    not counts.is_pair as is_word,
    $method as scored_by,
    case $method
        when 'refined' then (1 + ln(counts.n)) * known.idf
        when 'tfidf' then power(counts.n * known.idf, $amplify)
        else counts.n
    end as strength,
    known.*
from counts
inner join known on counts.word_id = known.$word_key
