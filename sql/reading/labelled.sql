-- One row per input row, with its label as one vote.
-- Reads: labelled_cells
select
    *,
    if(lower(label) = lower($name_k), '1', null) as cell_k
from labelled_cells
