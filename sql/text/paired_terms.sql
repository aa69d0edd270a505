-- One row per word of a piece, and one per pair of adjacent words.
-- Reads: piece_words
with neighbours as (
    select
        piece_id,
        word,
        lead(word) over (partition by piece_id order by place) as next_word
    from piece_words
),

kinds as (
    select false as is_pair
    union all
    select true as is_pair
)

select
    neighbours.piece_id,
    case when kinds.is_pair then neighbours.word || ' ' || neighbours.next_word else neighbours.word end as word,
    kinds.is_pair
from neighbours
cross join kinds
where not kinds.is_pair or neighbours.next_word is not null
