-- The word counts of the witnesses.
-- Reads: counts, witnesses
select counts.*
from counts
where counts.doc in (select witnesses.doc from witnesses) and not counts.is_pair
