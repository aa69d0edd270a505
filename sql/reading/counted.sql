-- One row per input row, with its votes as numbers: 0 for an empty cell, NULL for one that is no number.
-- bad_number is the first emotion whose cell is not a vote count.
-- Reads: cells, $decimal, $group_mark, $grouped_number, $most_votes
with numbers as (
    select
        *,
        strlen(cell_k) > 4 and regexp_full_match(cell_k, $grouped_number) as grouped_k,
        if(grouped_k, regexp_replace(cell_k, $group_mark, '', 'g'), coalesce(cell_k, '0')) as digits_k,
        try_cast(if($decimal = '.', digits_k, replace(digits_k, $decimal, '.')) as double) as votes_k
    from cells
)

select
    *,
    first_over_k(if(votes_k between 0 and $most_votes, null, $number_k)) as bad_number
from numbers
