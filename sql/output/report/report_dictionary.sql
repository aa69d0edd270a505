-- One row per word of the report's dictionary, the commonest first, with its place by how much it tells.
-- Reads: model, $most_words
with commonest as (
    select
        *,
        count(*) over () as words
    from model
    where doc_freq > 0 and not is_pair
    order by doc_freq desc, word asc
    limit $most_words
)

select
    word,
    doc_freq,
    list_over_k(cast(100 * rtf_k as integer)) as percentages,
    row_number() over (order by max_over_k(lift_k) desc, word asc) as place,
    words
from commonest
order by doc_freq desc, word asc
