-- One row per piece. It changes only speed: most pieces hold nothing but common letters and idle punctuation.
-- Such a piece is `plain`, and its `piece` is null, which the rules pass over.
-- Reads: pieces
with tested as (
    select
        piece_id,
        piece,
        regexp_matches(
            piece, '[^\t-~à-ÿА-я一-鿿가-힣“”–—…·，。、：；！？～（）〈-】]|[&<@''`^_=]|\.[\wà-ÿ-]|[:;][^ "]'
        ) as needs_rules
    from pieces
)

select
    piece_id,
    case when not needs_rules then piece end as plain,
    case when needs_rules then piece end as piece
from tested
