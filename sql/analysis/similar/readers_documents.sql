-- One row per stored document of the audiences asked about.
-- Reads: readership, stored, $audience_names
select stored.*
from stored
inner join readership on stored.doc = readership.doc
where list_contains($audience_names, readership.audience)
