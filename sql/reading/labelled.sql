-- One row per input row, with a vote for each of its labels.
-- Reads: label_votes, labelled_cells
select
    labelled_cells.*,
    label_votes.votes[$number_k] as cell_k
from labelled_cells
left join label_votes on labelled_cells.label = label_votes.cell
