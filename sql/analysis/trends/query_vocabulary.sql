-- One row per word of any --match, numbered.
-- Reads: query_words
select
    row_number() over () as word_id,
    word
from query_words
group by word
