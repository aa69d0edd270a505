-- One row per emotion and word that tells of it. Filter on rank.
-- Reads: telling
select
    emotion,
    rank,  -- 1 for the emotion's most telling word
    word,
    lift,  -- How far the word's stories lie above the emotion's mean share, shrunk where they are few
    doc_freq
from telling
