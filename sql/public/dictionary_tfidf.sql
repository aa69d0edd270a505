-- One row per word and emotion: the dictionary of the tfidf method.
select
    word,
    emotion,
    tfidf as probability,
    doc_freq
from entries
where not is_pair
