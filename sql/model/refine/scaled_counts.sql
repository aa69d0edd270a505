-- One row per training document and term: its count over the document's norm, alone and times the residuals.
-- Reads: damped_counts, residuals
with scaled as (
    select
        doc,
        1 / norm as scale,
        residual_k / norm as scaled_k
    from residuals
)

select
    damped_counts.word_id,
    damped_counts.damped * scaled.scale as unit_count,
    damped_counts.damped * scaled.scaled_k as pull_k
from damped_counts
inner join scaled on damped_counts.doc = scaled.doc
