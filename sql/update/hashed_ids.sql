-- One row per input row: an id made of its fingerprint and its number among the identical rows of the input.
-- A file that overlaps the earlier ones counts from 1 again, so that what they share is stored once. It overlaps
-- if over a third of its rows are in them, or one row is whose votes are too many to agree by chance.
-- Reads: fingerprints, input_rows
with repeated as (
    select
        fingerprint,
        min(file_id) as first_file
    from fingerprints
    group by fingerprint
    having count(*) > 1
),

copies as (
    select
        fingerprints.file_id,
        fingerprints.row_id,
        fingerprints.fingerprint,
        repeated.first_file,
        sum_over_k(input_rows.votes_k) as votes
    from fingerprints
    inner join repeated on fingerprints.fingerprint = repeated.fingerprint
    inner join input_rows on fingerprints.row_id = input_rows.row_id
),

file_sizes as (
    select
        file_id,
        count(*) as file_rows
    from input_rows
    group by file_id
),

overlapping as (
    select copies.file_id
    from copies
    inner join file_sizes on copies.file_id = file_sizes.file_id
    where copies.file_id > copies.first_file
    group by copies.file_id, file_sizes.file_rows
    having
        max(copies.votes) > 10
        or (count(distinct copies.fingerprint) > 1 and 3 * count(*) > file_sizes.file_rows)
),

numbered as (
    select
        copies.row_id,
        count(case when overlapping.file_id is null or copies.file_id = copies.first_file then 1 end)
            over (partition by copies.fingerprint order by copies.row_id) as in_input,
        row_number() over (partition by copies.fingerprint, copies.file_id order by copies.row_id) as in_file,
        overlapping.file_id is not null as starts_again
    from copies
    left join overlapping on copies.file_id = overlapping.file_id
),

suffixes as (
    select
        row_id,
        concat('-', case when starts_again then in_file else in_input end) as suffix
    from numbered
)

select
    fingerprints.file_id,
    fingerprints.row_id,
    concat(fingerprints.fingerprint, coalesce(nullif(suffixes.suffix, '-1'), '')) as id
from fingerprints
left join suffixes on fingerprints.row_id = suffixes.row_id
