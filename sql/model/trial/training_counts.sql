-- The word counts of the training documents.
-- Reads: counts, training
select counts.*
from counts
where counts.doc in (select training.doc from training)
