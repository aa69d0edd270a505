-- One row per word: 40 bits of its MD5, which leaves room to add up a document's. The mask is 2^40 − 1.
-- Reads: vocabulary
select
    word_id,
    cast((md5_number(word) >> 24) & 1099511627775 as bigint) as word_hash
from vocabulary
union all
select
    0 as word_id,  -- any unknown word
    1 as word_hash
