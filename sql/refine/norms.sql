-- One row per training document: the length of its vector of term strengths.
select
    strengths.doc,
    sqrt(sum(strengths.strength * strengths.strength)) as norm
from strengths
inner join training on strengths.doc = training.doc
group by strengths.doc
