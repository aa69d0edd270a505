-- One row: whether the documents are English. Even its headlines have one of these words in every fourth.
-- Reads: model, summary
select coalesce(sum(model.doc_freq) > max(summary.documents) / 4 and count(*) > 3, false) as is_english
from model
cross join summary
where model.word in ('the', 'of', 'to', 'and', 'for', 'with', 'at')
