-- One row: the corpus, the intercepts, and what the held-out documents chose.
-- Reads: corpus, intercepts, $lexicon_gain, $lexicon_penalty, $penalty
select
    corpus.documents,
    $penalty as penalty,
    corpus.mean_k,
    intercepts.intercept_k,
    cast($lexicon_penalty as double) as lexicon_penalty,
    cast($lexicon_gain as double) as lexicon_gain
from corpus
cross join intercepts
