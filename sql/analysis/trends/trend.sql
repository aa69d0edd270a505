-- One row per period, series and slice, as users get it. The margin is that of its least certain emotion.
-- Reads: periods
select
    periods.period,
    periods.series,
    periods.slice,
    periods.documents,
    periods.share_k as $emotion_k,
    max_over_k(periods.margin_k) as margin
from periods
order by periods.series <> 'voted', periods.series, periods.slice, periods.period
