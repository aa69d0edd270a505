-- One row per term: the grouped sums of its documents' shares.
-- Reads: voted_counts
select
    word_id,
    is_pair,
    count(*) as doc_freq,
    sum(share_k) as total_k,
    sum(weighted_k) as mass_k
from voted_counts
group by word_id, is_pair
