-- One row per method whose gain over the baseline is within its margin.
-- Reads: gains, $methods
select method
from gains
where not coalesce(gain > margin + 1e-12, false)
order by list_position($methods, method)
