-- One row: the different text that a refusal shows. A rounded id says most about the cause.
-- Reads: different_texts, $rounded_id
select
    id,
    lost_row,
    row_id
from different_texts
order by not regexp_matches(id, $rounded_id), row_id, lost_row
limit 1
