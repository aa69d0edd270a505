-- One row per part of a document's scores. The parts of each emotion add up to its score.
-- Beside the words, a fitted method has its intercept, and what lifts a negative score to zero.
-- Reads: matches, scores
with scored as (
    select * from scores
)

select
    matches.doc,
    matches.word,
    matches.strength * matches.weight_k / scored.norm / scored.total as part_k
from matches
inner join scored on matches.doc = scored.doc
union all
select
    doc,
    '(intercept)' as word,
    start_k / total as part_k
from scored
where any_over_k(start_k <> 0)
union all
select
    doc,
    '(floor at zero)' as word,
    score_k - raw_k / total as part_k
from scored
where any_over_k(raw_k < 0)
