-- One row per document that has votes: r_ik, each emotion's share of them.
-- Reads: voted
with totals as (
    select
        doc,
        published_at,
        votes_k,
        sum_over_k(votes_k) as total_votes
    from voted
)

select
    doc,
    published_at,
    total_votes,
    votes_k / total_votes as share_k
from totals
where total_votes > 0
