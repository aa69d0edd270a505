-- One row per word that tells of the caller's emotion, the most telling first.
-- Reads: telling
select
    word,
    lift,
    weight,
    doc_freq
from telling
order by rank
