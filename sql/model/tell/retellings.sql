-- One row per promising word with alike witnesses: how alike, and about how many stories its texts tell.
-- Two texts are alike where the cosine of their other words is above 0.15.
-- Reads: features, witnesses
with other_words as (
    select
        witnesses.word_id as witnessed_id,
        features.doc,
        features.word_id,
        features.x
    from witnesses
    inner join features on witnesses.doc = features.doc and witnesses.word_id <> features.word_id
),

alike as (
    select
        this.witnessed_id,
        this.doc
    from other_words as this
    inner join other_words as that
        on this.witnessed_id = that.witnessed_id and this.word_id = that.word_id and this.doc <> that.doc
    group by this.witnessed_id, this.doc, that.doc
    having sum(this.x * that.x) > 0.15 + 1e-9
),

found as (
    select
        witnessed_id,
        count(*) as pairs,
        count(distinct doc) as retold
    from alike
    group by witnessed_id
),

sampled as (
    select
        word_id,
        max(texts) as texts,
        count(*) as size
    from witnesses
    group by word_id
)

select
    sampled.word_id,
    sampled.texts,
    found.pairs / (sampled.size * (sampled.size - 1)) as alike_share,
    1 + sampled.texts * (1 - found.retold / sampled.size) as stories
from sampled
inner join found on sampled.word_id = found.witnessed_id
