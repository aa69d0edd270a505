-- One row per word and emotion: the dictionary of the tfidf method.
-- Reads: entries
select
    word,
    emotion,
    tfidf as probability,
    doc_freq
from entries
where not is_pair
