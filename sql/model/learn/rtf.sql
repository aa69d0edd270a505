-- One row per word: P(k|j), the emotion's part of the word's mass Σ_i tf_ij · r_ik.
-- Reads: corpus, word_sums
with totalled as (
    select
        *,
        sum_over_k(mass_k) as mass
    from word_sums
    where not is_pair
)

select
    totalled.word_id,
    totalled.doc_freq / corpus.documents as document_rate,
    totalled.mass_k / totalled.mass as probability_k
from totalled
cross join corpus
