-- One row per stored document that the input replaces. Its text is read only if a file comes without one.
-- Reads: changes, stored, $has_every_text, $other_columns
select
    id,
    if($has_every_text, null, text) as text,
    text_hash,
    published_at,
    $other_columns
from stored
semi join changes on stored.doc = changes.old_doc and changes.change = 'replaced'
