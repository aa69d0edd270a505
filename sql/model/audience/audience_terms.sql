-- One row per audience and term that two or more of its documents have. Each such pair is fitted as a term of its own.
-- Reads: counts, frequencies, members
with held as (
    select
        members.audience_id,
        counts.word_id,
        count(*) as doc_freq
    from counts
    inner join members on counts.doc = members.doc
    group by members.audience_id, counts.word_id
    having count(*) > 1
)

select
    cast(row_number() over () as integer) as word_id,
    held.audience_id,
    held.word_id as common_id,
    held.doc_freq,
    frequencies.idf
from held
inner join frequencies on held.word_id = frequencies.word_id
