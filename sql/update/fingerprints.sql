-- One row per input row: a hash of its cells as they were understood, so that spelling and column order do not matter.
-- Reads: input_rows, $named_others
select
    row_id,
    file_id,
    left(md5(concat_ws(chr(31), text_hash, published_at, list_over_k(votes_k), $named_others)), 16) as fingerprint
from input_rows
