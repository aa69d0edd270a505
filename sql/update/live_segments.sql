-- One row per stored part whose words some document still has. The others would keep pieces of removed texts.
-- Reads: stored_segments, vocabulary
with spelled as (
    select
        part,
        unnest(words) as word
    from stored_segments
)

select spelled.part
from spelled
left join vocabulary on spelled.word = vocabulary.word
group by spelled.part
having count(*) = count(vocabulary.word)
