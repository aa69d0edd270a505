-- The words that lists may show: no stop words, bare numbers or words seen once, nor the u and s of U.S.
-- Reads: model, stop_terms
select model.*
from model
where
    model.doc_freq > 1
    and not model.is_pair
    and model.word not in (select stop_terms.word from stop_terms)
    and not regexp_full_match(model.word, '[\pN\pP]*\pN[\pN\pP]*|[^\PP:;]+|[:;]|[a-z]')
