-- One row per document like the caller's text, the nearest first.
-- Reads: similar_rows
select * exclude (number)
from similar_rows
