-- One row per document or saved prediction that meets the user's condition.
-- Reads: document_emotions, $condition
select *
from document_emotions
where $condition
