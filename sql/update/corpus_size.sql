-- One row: how many documents the dictionary was learned from, and how many words it has.
-- Reads: model, summary
select
    (select summary.documents from summary) as documents,
    count(*) as words
from model
where not is_pair
