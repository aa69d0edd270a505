-- One row per term: the grouped sum of the residuals of its documents. The first join-and-sum of a round.
select
    features.word_id,
    sum(features.x) as total_x,
    sum(features.x * features.x) as squared_x,
    sum(features.x * residuals.residual_k) as pull_k
from features
inner join residuals on features.doc = residuals.doc
group by features.word_id
