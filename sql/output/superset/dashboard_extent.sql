-- One row per series: what there is to chart. The first is the one to open with.
-- Reads: dashboard_shares, $text_bracket
with stories as (
    select
        series,
        published_at,
        case when audience is not null then count(*) over (partition by series, audience) end as audience_size
    from dashboard_shares
    where emotion = replace($name_1, '<', $text_bracket)
)

select
    series,
    count(published_at) as dated,
    date_diff('day', min(published_at), max(published_at)) as days,
    count(distinct cast(published_at as date)) as days_with_stories,
    max(audience_size) as largest_audience
from stories
group by series
order by series <> 'voted', series
