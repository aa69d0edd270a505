-- One row per bin of scores: for each emotion, the scores that it spans and how far eight in ten votes fell from them.
-- Each emotion's held-out scores go into up to ten bins of 50 or more. Equal scores share a bin.
-- Reads: emotions, held_out
with long_form as (
    select
        emotions.emotion_id,
        round(first_over_k(case when emotions.emotion_id = $number_k then held_out.score_k end), 9) as score,
        first_over_k(case when emotions.emotion_id = $number_k then held_out.share_k end) as share,
        least(floor(count(*) over () / $emotion_count / 50), 10) as bins
    from held_out
    cross join emotions
    where held_out.score_1 is not null
),

binned as (
    select
        *,
        ceil(bins * cume_dist() over (partition by emotion_id order by score) - 1e-9) as bin
    from long_form
    where bins > 0
),

spreads as (
    select
        emotion_id,
        bin,
        coalesce(lag(max(score)) over (partition by emotion_id order by bin), -1) as after,
        case when bin = max(bins) then 2 else max(score) end as upto,
        percentile_cont(0.1) within group (order by share - score) as below,
        percentile_cont(0.9) within group (order by share - score) as above
    from binned
    group by emotion_id, bin
)

select
    max(case when emotion_id = $number_k then after end) as after_k,
    max(case when emotion_id = $number_k then upto end) as upto_k,
    max(case when emotion_id = $number_k then below end) as below_k,
    max(case when emotion_id = $number_k then above end) as above_k
from spreads
group by bin
