-- One row per document with a known term: the length of its vector of strengths, and Σ_j strength_j · w_jk.
-- Reads: matches
select
    doc,
    sum(case when is_word then n else 0 end) as known_words,
    sqrt(sum(strength * strength)) as norm,
    sum(strength * weight_k) as sum_k,
    0e0 as offset_k  -- an audience may have one
from matches
group by doc
