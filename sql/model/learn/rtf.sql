-- One row per word: P(k|j), the emotion's part of the word's mass Σ_i tf_ij · r_ik, and how much the word tells of it.
-- The lift over the training mean is shrunk as if the word had also been in 20 average documents, so rare words sink.
-- Reads: corpus, word_sums
with totalled as (
    select
        *,
        sum_over_k(mass_k) as mass
    from word_sums
)

select
    totalled.word_id,
    totalled.doc_freq / corpus.documents as document_rate,
    totalled.mass_k / totalled.mass as probability_k,
    (totalled.total_k - totalled.doc_freq * corpus.mean_k) / (totalled.doc_freq + 20) as lift_k
from totalled
cross join corpus
