-- One value: a struct with each emotion's predicted share, or no row if no word is known.
-- Reads: scores
select
    struct_pack(
        $emotion_k := score_k
    ) as shares
from scores
