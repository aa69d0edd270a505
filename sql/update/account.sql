-- One row: what became of the input's ids, and how many of their documents are not learned from, and why.
-- Reads: changes, lengths, voted, $min_votes
with loaded as (
    select
        changes.change,
        changes.shared_by_files,
        lengths.words,
        sum_over_k(voted.votes_k) as votes
    from changes
    inner join voted on changes.doc = voted.doc
    left join lengths on changes.doc = lengths.doc
)

select
    count(case when change = 'added' then 1 end) as added,
    count(case when change = 'replaced' then 1 end) as replaced,
    count(case when change = 'unchanged' then 1 end) as unchanged,
    count(case when votes = 0 then 1 end) as no_votes,
    count(case when votes > 0 and words is null then 1 end) as no_words,
    count(case when votes > 0 and votes < $min_votes and words > 0 then 1 end) as under_min_votes,
    count(case when votes > 0 and votes < 5 and votes >= $min_votes and words > 0 then 1 end) as under_five_votes,
    count(case when shared_by_files then 1 end) as shared_ids
from loaded
