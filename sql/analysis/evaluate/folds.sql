-- One row per training document: the fold in which it is held out, or NULL if it is only learned from.
-- News repeats itself, so a random split flatters: where dates can set about a fifth apart, the latest is the one fold.
-- Only a text that is new by then can be tested, so it is the new texts that make up that fifth.
-- Otherwise there are five folds, by a hash that keeps the copies of a text together.
-- Reads: training, $since
with first_dates as (
    select
        *,
        case
            when count(published_at) over copies = count(*) over copies then min(published_at) over copies
        end as first_seen
    from training
    window copies as (partition by words_hash)
),

dated as (
    select
        first_seen,
        sum(count(*)) over (order by first_seen desc nulls last) / sum(count(*)) over () as since
    from first_dates
    group by first_seen
),

-- Documents of one moment stay on one side, so the cut goes to the moment that comes closest.
cutoff as (
    select coalesce($since, arg_min(first_seen, (abs(since - 0.2), first_seen))) as first_tested
    from dated
    where first_seen is not null and since between 0.05 and 0.5
)

select
    training.doc,
    cutoff.first_tested is not null as by_date,
    case
        when cutoff.first_tested is null then training.words_hash % 5
        when training.published_at >= cutoff.first_tested then 0
    end as fold
from training
cross join cutoff
