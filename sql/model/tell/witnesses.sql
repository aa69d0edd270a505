-- One row per promising word and sampled text of it: eight at most, and no two of them copies.
-- Reads: promising_counts
with different as (
    select
        word_id,
        words_hash,
        min(doc) as doc
    from promising_counts
    group by word_id, words_hash
)

select
    word_id,
    doc,
    count(*) over (partition by word_id) as texts
from different
qualify row_number() over (partition by word_id order by words_hash % 1000033, words_hash) <= 8
