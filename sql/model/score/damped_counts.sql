-- One row per document and term: how much its occurrences count.
-- The 1 / length in tf is left out: it is the same for a whole document, and cancels when scores are made to sum to 1.
-- Reads: chosen_method, counts
select
    counts.*,
    chosen_method.method_id as chosen_id,
    chosen_method.exponent,
    case when counts.n > 1 and chosen_method.damps_counts then 1 + ln(counts.n) else counts.n end as damped
from counts
cross join chosen_method
