-- One row per promising word and training document that has it.
-- Reads: counts, promising, training
select
    counts.word_id,
    counts.doc,
    training.words_hash
from counts
inner join promising on counts.word_id = promising.word_id
inner join training on counts.doc = training.doc
