-- The periods in the order that users get them: the votes first, and each series and slice together.
-- Reads: periods
select *
from periods
order by series <> 'voted', series, slice, period
