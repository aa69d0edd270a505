-- One row per label, whatever its case, in alphabetical order.
-- Reads: labelled_cells
select min(label) as label
from labelled_cells
where label is not null
group by lower(label)
order by lower(label)
