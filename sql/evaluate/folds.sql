-- One row per training document: the fold in which it is tested, or NULL if it is only learned from.
-- News repeats itself, so a random split flatters: where dates can set the latest fifth apart, that is the one fold.
-- Otherwise there are five, by a hash that keeps the copies of a text together.
with dated as (
    select
        training.doc,
        training.text_hash,
        stored.published_at
    from training
    inner join stored on training.doc = stored.doc
),

cutoff as (
    select quantile_disc(published_at, 0.8) as last_learned
    from dated
),

split as (
    select
        any_value(cutoff.last_learned) as last_learned,
        count(*) filter (where dated.published_at > cutoff.last_learned) >= count(*) / 20 as by_date
    from dated
    cross join cutoff
)

select
    dated.doc,
    split.by_date,
    case
        when not split.by_date then dated.text_hash % 5
        when dated.published_at > split.last_learned then 0
    end as fold
from dated
cross join split
