-- The sums, with what the document's audience adds to the intercepts.
-- Reads: listeners, sums
select
    sums.* replace (
        coalesce(listeners.offset_k, 0) as offset_k
    )
from sums
left join listeners on sums.doc = listeners.doc
