-- One row per text asked about and document like it, the nearest first, as users get it.
-- Reads: neighbours, shares, stored, $other_columns
select
    neighbours.number,
    stored.id,
    neighbours.similarity,
    'voted' as series,
    stored.text,
    stored.published_at,
    stored.source_file,
    shares.share_k as $emotion_k,
    shares.total_votes as votes,
    $other_columns
from neighbours
inner join stored on neighbours.doc = stored.doc
inner join shares on neighbours.doc = shares.doc
order by neighbours.number asc, neighbours.similarity desc, neighbours.doc asc
