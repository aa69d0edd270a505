-- One row per term, with all that the methods know of it. Pairs, and words known only from a lexicon, have a refined
-- weight and no other. amplified_k is the dictionary of tfidf, and NULL where that equals rtf.
-- Reads: frequencies, lifts, pruning, refined, tfidf, vocabulary
select
    refined.word_id,
    vocabulary.word,
    vocabulary.word like '% %' as is_pair,
    coalesce(frequencies.doc_freq, 0) as doc_freq,
    refined.idf,
    pruning.kept_by_max,
    pruning.kept_by_ave,
    pruning.kept_by_min,
    pruning.probability_k as rtf_k,
    tfidf.probability_k as amplified_k,
    refined.weight_k as refined_k,
    lifts.lift_k
from refined
inner join vocabulary on refined.word_id = vocabulary.word_id
left join frequencies on refined.word_id = frequencies.word_id
left join pruning on refined.word_id = pruning.word_id
left join tfidf on refined.word_id = tfidf.word_id
left join lifts on refined.word_id = lifts.word_id
