-- One row per id that the input adds or changes, with its document's number.
-- Reads: changes, offers
select
    changes.doc,
    offers.*
from offers
inner join changes on offers.row_id = changes.row_id
where changes.change <> 'unchanged'
