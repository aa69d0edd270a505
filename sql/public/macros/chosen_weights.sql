-- The weights of the method that the caller chose.
-- Reads: choice, weights
select weights.*
from weights
inner join choice on weights.method_id = choice.method_id
