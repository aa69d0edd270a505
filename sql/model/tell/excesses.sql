-- One row per word of several documents: Σ_i (r_ik − mean_k) over them,
-- and the lift if each told a story of its own.
-- Reads: corpus, word_sums, $average_stories
select
    word_sums.word_id,
    word_sums.doc_freq,
    word_sums.total_k - word_sums.doc_freq * corpus.mean_k as excess_k,
    (word_sums.total_k - word_sums.doc_freq * corpus.mean_k) / (word_sums.doc_freq + $average_stories) as lift_k
from word_sums
cross join corpus
where not word_sums.is_pair and word_sums.doc_freq > 1
