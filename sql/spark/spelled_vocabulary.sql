-- One row per term. On Spark its spelling stands in for its id: numbering them would cost two shuffles of the counts.
-- Reads: counts, lexicon_values
select
    word_id,
    word_id as word
from counts
union
select
    word_id,
    word_id as word
from lexicon_values
