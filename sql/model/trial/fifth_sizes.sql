-- One row per fifth of the trial's documents that has any.
-- Reads: trial_documents
select
    fifth,
    count(*) as documents
from trial_documents
group by fifth
order by fifth
