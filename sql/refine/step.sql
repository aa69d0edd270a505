-- One row: how far to go along the directions to make the penalized squared error least. All emotions share it.
with of_documents as (
    select
        sum_over_k(sum(residuals.residual_k * responses.response_k)) as slope,
        count(*) * sum_over_k(var_pop(responses.response_k)) as curvature,
        avg(responses.response_k) as mean_response_k
    from responses
    inner join residuals on responses.doc = residuals.doc
),

of_penalty as (
    select
        $penalty * sum(sum_over_k(weight_k * direction_k)) as slope,
        $penalty * sum(sum_over_k(direction_k * direction_k)) as curvature
    from directions
)

select
    coalesce(
        (of_documents.slope - of_penalty.slope) / nullif(of_documents.curvature + of_penalty.curvature, 0), 0
    ) as size,
    of_documents.mean_response_k
from of_documents
cross join of_penalty
