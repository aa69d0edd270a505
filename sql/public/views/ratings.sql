-- One row per document and emotion: the readers' votes.
-- Reads: emotions, shares, stored
select
    stored.id,  -- The document
    emotions.emotion,  -- The emotion, as named when loading
    first_over_k(case when emotions.emotion_id = $number_k then stored.votes_k end) as votes,  -- Votes for it
    first_over_k(case when emotions.emotion_id = $number_k then shares.share_k end) as share  -- Its share of the votes
from stored
left join shares on stored.doc = shares.doc
cross join emotions
