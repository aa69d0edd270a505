-- One row per document on which the penalties are tried, about 20,000 at most, with the fifth that it belongs to.
-- A hash of the text decides, so that load order and engine do not matter, and copies of a text stay together.
-- The moduli are prime, and so independent of each other and of the folds of an evaluation.
select
    training.doc,
    training.words,
    training.text_hash % 101 % 5 as fifth,
    training.share_k
from training
cross join corpus
where training.text_hash % 1000003 < 1000003e0 * 20000 / corpus.documents
