-- One row: the intercepts where no round has run, which are the training means.
-- Reads: corpus
select mean_k as intercept_k
from corpus
