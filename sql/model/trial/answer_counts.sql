-- The word counts of the documents to test on.
-- Reads: answers, counts
select counts.*
from counts
where counts.doc in (select answers.doc from answers)
