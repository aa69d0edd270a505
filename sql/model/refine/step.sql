-- One row: how far to go along the directions to make the penalized squared error least. All emotions share it.
-- Reads: directions, responses, steepness, $penalty
with of_documents as (
    select
        count(*) * sum_over_k(avg(response_k * response_k) - avg(response_k) * avg(response_k)) as curvature,
        avg(response_k) as mean_response_k
    from responses
),

of_penalty as (
    select $penalty * sum(sum_over_k(direction_k * direction_k)) as curvature
    from directions
)

select
    steepness.steepness,
    coalesce(steepness.steepness / nullif(of_documents.curvature + of_penalty.curvature, 0), 0) as size,
    of_documents.mean_response_k
from of_documents
cross join of_penalty
cross join steepness
