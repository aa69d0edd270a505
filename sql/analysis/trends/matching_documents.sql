-- The rows of document_emotions whose text matches.
-- Reads: document_emotions, matching_saved, matching_voted
select document_emotions.*
from document_emotions
where
    document_emotions.text in (
        select matching_voted.text from matching_voted
        union all
        select matching_saved.text from matching_saved
    )
