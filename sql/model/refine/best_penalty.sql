-- One row: the penalty with the best held-out Pearson. Rounding must not decide, so a tie goes to the larger.
-- Reads: trials
select penalty
from trials
group by penalty
order by round(sum(total_pearson), 6) desc, penalty desc
limit 1
