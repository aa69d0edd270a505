-- One row per test document: the training mean, whatever the text says.
-- Reads: answers, summary
select
    answers.doc,
    summary.mean_k as score_k
from answers
cross join summary
