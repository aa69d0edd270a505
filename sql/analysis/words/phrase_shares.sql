-- One row per phrase, as if it were a word of a dictionary: the mean shares of the documents that hold it.
-- Reads: phrase_holders, training
select
    phrase_holders.phrase_id as word,
    count(*) as doc_freq,
    avg(training.share_k) as weight_k
from phrase_holders
inner join training on phrase_holders.doc = training.doc
group by phrase_holders.phrase_id
