-- One row per audience: what it adds to the common intercepts.
-- Reads: intercepts, offsets
select
    offsets.audience_id,
    offsets.audience,
    offsets.documents,
    offsets.offset_k + intercepts.intercept_k as offset_k
from offsets
cross join intercepts
