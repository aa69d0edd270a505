-- One row per term, with all that the methods know of it. Pairs have a refined weight only.
-- amplified_k is the dictionary of tfidf, and NULL where that equals rtf.
-- Reads: frequencies, pruning, refined, tfidf, vocabulary
select
    frequencies.word_id,
    vocabulary.word,
    frequencies.is_pair,
    frequencies.doc_freq,
    frequencies.idf,
    pruning.kept_by_max,
    pruning.kept_by_ave,
    pruning.kept_by_min,
    pruning.probability_k as rtf_k,
    tfidf.probability_k as amplified_k,
    refined.weight_k as refined_k,
    pruning.lift_k
from frequencies
inner join vocabulary on frequencies.word_id = vocabulary.word_id
inner join refined on frequencies.word_id = refined.word_id
left join pruning on frequencies.word_id = pruning.word_id
left join tfidf on frequencies.word_id = tfidf.word_id
