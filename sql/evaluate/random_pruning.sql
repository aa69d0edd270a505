-- The model again, with rtf-min keeping as many words as before, but at random: the first paper's control.
select model.* replace (
    row_number() over (order by md5(concat($seed, ' ', model.word))) <= count_if(model.kept_by_min) over ()
    as kept_by_min
)
from model
where not model.is_pair
