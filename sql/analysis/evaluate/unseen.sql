-- The documents to test on, less those whose words the model has learned from.
-- Reads: candidates, training
select candidates.*
from candidates
where candidates.words_hash not in (select training.words_hash from training)
