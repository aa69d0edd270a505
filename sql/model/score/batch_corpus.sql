-- One row: N, where the scored batch takes the place of the training documents.
-- Reads: lengths
select count(*) as documents from lengths
