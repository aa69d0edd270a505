-- One row per term of a trial, in the shape that scoring reads.
select
    frequencies.word_id,
    frequencies.idf,
    refined.weight_k
from frequencies
inner join refined on frequencies.word_id = refined.word_id
