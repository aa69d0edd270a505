-- One row per training document: the fold in which it is tested, or NULL if it is only learned from.
-- News repeats itself, so a random split flatters: where dates can set about a fifth apart, the latest is the one fold.
-- Otherwise there are five, by a hash that keeps the copies of a text together.
-- Reads: stored, training
with dated as (
    select
        training.doc,
        training.text_hash,
        stored.published_at,
        count(stored.published_at) over (order by stored.published_at desc nulls last) / count(*) over () as since
    from training
    inner join stored on training.doc = stored.doc
),

-- Documents of one moment stay on one side, so the cut goes to the moment that comes closest.
cutoff as (
    select arg_min(published_at, (abs(since - 0.2), published_at)) as first_tested
    from dated
    where published_at is not null and since between 0.05 and 0.5
)

select
    dated.doc,
    cutoff.first_tested is not null as by_date,
    case
        when cutoff.first_tested is null then dated.text_hash % 5
        when dated.published_at >= cutoff.first_tested then 0
    end as fold
from dated
cross join cutoff
