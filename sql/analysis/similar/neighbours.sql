-- One row per text asked about and training document among its nearest. Of copies, the most voted stands for all.
-- Reads: cosines, shares, training, $how_many
with stories_alike as (
    select
        cosines.number,
        max(cosines.similarity) as similarity,
        arg_min(cosines.doc, (-shares.total_votes, cosines.doc)) as doc
    from cosines
    inner join training on cosines.doc = training.doc
    inner join shares on cosines.doc = shares.doc
    group by cosines.number, training.words_hash
)

select *
from stories_alike
qualify row_number() over (partition by number order by similarity desc, doc asc) <= $how_many
