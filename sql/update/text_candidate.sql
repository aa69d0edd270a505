-- One row: whether a column could be the text that its file lacks. It is new, and its values are differing phrases.
-- Reads: input_rows, stored, $candidate, $file_id
with cells as (
    select
        $candidate as cell,
        regexp_matches($candidate, '\pL[,:]? +\pL|[ぁ-힣]{4}') as is_phrase
    from input_rows
    where file_id = $file_id
)

select
    count(distinct cell) filter (is_phrase) >= greatest(0.75 * count(*), 2)
    and not exists (
        select 1 from stored
        where $candidate is not null
    ) as could_be_text
from cells
