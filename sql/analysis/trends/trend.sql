-- One row per period, series and slice, as users get it.
-- Reads: periods
select
    period,
    series,
    slice,
    documents,
    share_k as $emotion_k
from periods
order by series <> 'voted', series, slice, period
