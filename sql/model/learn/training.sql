-- One row per training document: it has words, and enough votes.
-- Reads: lengths, shares, $min_votes
select
    shares.doc,
    shares.text_hash,
    lengths.words,
    shares.share_k
from shares
inner join lengths on shares.doc = lengths.doc
where shares.total_votes >= $min_votes
