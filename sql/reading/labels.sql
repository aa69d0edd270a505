-- One row per spelling of a label cell, in the order of the input.
-- Reads: labelled_cells
select
    label,
    min(row_id) as first_row
from labelled_cells
where label is not null
group by label
order by first_row
