-- One row per word: 40 bits of its MD5, which leaves room to add up a document's.
-- Reads: vocabulary
select
    word_id,
    cast(md5_number_upper(word) >> 24 as bigint) as word_hash
from vocabulary
union all
select
    0 as word_id,  -- any unknown word
    1 as word_hash
