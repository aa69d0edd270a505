-- No rows, in the shape of the lifts: a model that only scores needs none.
-- Reads: word_sums
select
    word_id,
    total_k as lift_k
from word_sums
where false
