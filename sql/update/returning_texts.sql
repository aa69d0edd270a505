-- One row per file and text that it adds, though a stored document or an earlier file has that text.
-- Reads: changes, offers, stored
with added as (
    select
        offers.text_hash,
        offers.file_id,
        offers.row_id,
        offers.published_at,
        offers.votes_k
    from offers
    inner join changes on offers.row_id = changes.row_id
    where changes.change = 'added' and offers.text is not null
),

sightings as (
    select
        text_hash,
        -1 as file_id,
        -doc as row_id,
        published_at,
        votes_k
    from stored
    where text_hash in (select added.text_hash from added)
    union all
    select * from added
),

recurring as (
    select
        text_hash,
        min(file_id) as first_file,
        min(row_id) as first_row,
        min(file_id) filter (published_at is null) as first_undated_file,
        any_over_k(min(votes_k) < max(votes_k)) as other_votes
    from sightings
    group by text_hash
    having min(file_id) < max(file_id)
),

dated as (
    select
        recurring.*,
        sightings.file_id,
        sightings.row_id,
        sightings.published_at,
        min(sightings.file_id) over (partition by sightings.text_hash, sightings.published_at) as first_file_of_date
    from sightings
    inner join recurring on sightings.text_hash = recurring.text_hash
)

select
    file_id,
    text_hash,
    first_row,
    other_votes,
    min(row_id) as row_id,
    not bool_or(published_at is null or least(first_file_of_date, first_undated_file) < file_id) as other_date
from dated
where file_id > first_file
group by file_id, text_hash, first_row, other_votes
