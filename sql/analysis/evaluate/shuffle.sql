-- One row per training document: its place, from 0 to 1, in one seeded shuffle. Copies of a text share a place.
-- Reads: training, $seed
select
    training.*,
    (rank() over (order by md5(concat($seed, ' ', training.words_hash))) - 1) / count(*) over () as place
from training
