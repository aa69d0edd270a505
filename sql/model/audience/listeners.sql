-- One row per document to score whose audience the method knows. Any other gets the common model.
-- Reads: audiences, chosen_method, readership
select
    readership.doc,
    audiences.audience_id,
    audiences.offset_k
from readership
inner join audiences on readership.audience = audiences.audience
cross join chosen_method
where chosen_method.is_fitted
