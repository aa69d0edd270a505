-- One row per featured period and emotion, and document that drove it: one whose share is no less than is usual.
-- Its excess counts by the root of its votes, as evidence does, so a post with four votes does not lead.
-- Of a story's copies, the strongest stands for all.
-- Reads: featured, followed, profiles, stored, $every, $how_many, $slice
with placed as (
    select
        cast(date_trunc($every, published_at) as date) as period,
        series,
        $slice as slice,
        id,
        text,
        published_at,
        $emotion_k as share_k
    from followed
),

above as (
    select
        featured.period,
        featured.series,
        featured.slice,
        featured.emotion,
        featured.documents,
        featured.share as period_share,
        featured.usual,
        placed.id,
        placed.text,
        placed.published_at,
        first_over_k(case when featured.emotion_id = $number_k then placed.share_k end) as own_share
    from placed
    inner join featured
        on
            placed.period = featured.period and placed.series = featured.series
            and (placed.slice is not distinct from featured.slice)
    where own_share >= featured.usual - 1e-12
),

tallies as (
    select
        'voted' as series,
        stored.id,
        profiles.words_hash,
        sum_over_k(stored.votes_k) as votes
    from stored
    left join profiles on stored.doc = profiles.doc
),

weighed as (
    select
        above.*,
        tallies.votes,
        coalesce(tallies.words_hash, hash(above.text) >> 1) as story,
        round((above.own_share - above.usual) * sqrt(coalesce(tallies.votes, 1)), 9) as drive
    from above
    left join tallies on above.series = tallies.series and above.id = tallies.id
),

told_once as (
    select *
    from weighed
    qualify row_number() over (partition by period, series, slice, emotion, story order by drive desc, id asc) = 1
)

select
    period,
    series,
    slice,
    documents,
    emotion,
    period_share,
    row_number() over (partition by period, series, slice, emotion order by drive desc, id asc) as rank,
    id,
    text,
    published_at,
    own_share as share,
    votes
from told_once
qualify rank <= $how_many
order by series <> 'voted', series, slice, period, emotion, rank
