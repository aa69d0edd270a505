-- One row per text asked about and stored document that shares a word with it: the cosine of their TF-IDF vectors.
-- Reads: asked_features, matches, sums
with products as (
    select
        asked_features.doc as number,
        matches.doc,
        sum(asked_features.x * matches.strength) as product
    from matches
    inner join asked_features on matches.word_id = asked_features.word_id
    group by asked_features.doc, matches.doc
)

select
    products.number,
    products.doc,
    round(products.product / sums.norm, 12) as similarity  -- rounding must not decide a tie
from products
inner join sums on products.doc = sums.doc
