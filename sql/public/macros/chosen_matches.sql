-- The matches of the method that the caller chose, where `weights` has those of every method.
-- Reads: matches
select matches.*
from matches
where matches.method_id = matches.chosen_id
