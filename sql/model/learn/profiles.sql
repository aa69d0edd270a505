-- One row per document that has words: how many, and a hash of them that its copies share.
-- The hash is a sum, so that it needs no order. It picks samples and folds, the same on every engine.
-- Reads: counts, word_hashes
select
    counts.doc,
    cast(sum(counts.n) as integer) as words,
    cast(sum(counts.n * word_hashes.word_hash) as bigint) as words_hash
from counts
inner join word_hashes on counts.word_id = word_hashes.word_id
where not counts.is_pair
group by counts.doc
