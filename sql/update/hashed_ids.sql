-- One row per input row: an id made of its fingerprint and its number among the identical rows of its file.
-- Reads: fingerprints
with numbered as (
    select
        file_id,
        row_id,
        fingerprint,
        row_number() over (partition by file_id, fingerprint order by row_id) as copy_number
    from fingerprints
)

select
    file_id,
    row_id,
    case when copy_number = 1 then fingerprint else concat(fingerprint, '-', copy_number) end as id
from numbered
