-- One row per desk and emotion: the mean predicted share of the desk's posts.
with long_form as (
    unpivot {{ ref('scored_posts') }}
    on columns(* exclude (id, desk, headline))
    into name emotion value share
)

select
    desk,
    emotion,
    avg(share) as share
from long_form
group by desk, emotion
