-- The rtf dictionary without the words likelier to turn up in a document than to evoke their strongest emotion.
-- Reads: entries
select
    word,
    emotion,
    rtf as probability,
    doc_freq
from entries
where kept_by_max
