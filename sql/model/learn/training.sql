-- One row per training document: it has words, and enough votes.
-- Reads: profiles, shares, $min_votes
select
    shares.doc,
    shares.published_at,
    profiles.words,
    profiles.words_hash,
    shares.share_k
from shares
inner join profiles on shares.doc = profiles.doc
where shares.total_votes >= $min_votes
