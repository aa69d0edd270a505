-- One row per piece of a document: what stands between two spaces.
-- Reads: texts
select
    doc,
    unnest(string_split(text, ' ')) as piece
from texts
