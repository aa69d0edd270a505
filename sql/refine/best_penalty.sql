-- One row: the penalty with the best held-out Pearson. Rounding must not decide, so a tie goes to the larger.
select penalty
from trials
order by round(pearson, 9) desc, penalty desc
limit 1
