-- One row per post, with a column per emotion: its predicted share, or NULL if no word is known.
{{ config(materialized='table') }}

with scored as (
    select
        id,
        desk,
        headline,
        emo.reactions(headline, db := 'emo') as shares
    from {{ ref('posts') }}
)

select
    id,
    desk,
    headline,
    shares.*
from scored
