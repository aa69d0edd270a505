-- One row per training document: how its scores move along the directions. The second join-and-sum of a round.
select
    features.doc,
    sum(features.x * directions.direction_k) as response_k
from features
inner join directions on features.word_id = directions.word_id
group by features.doc
