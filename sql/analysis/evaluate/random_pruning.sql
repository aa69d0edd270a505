-- The model again, with rtf-min keeping as many words as before, but at random: the first paper's control.
-- Reads: model, $seed
select
    * exclude (kept_by_min),
    row_number() over (order by md5(concat($seed, ' ', word))) <= count_if(kept_by_min) over () as kept_by_min
from model
where not is_pair
