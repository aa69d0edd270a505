-- One row: the tokenizer that suits the script of the text.
-- The sample goes by hash, so that the order of the rows cannot change the choice.
-- Reads: texts
with chosen as (
    select left(text, 300) as opening
    from texts
    order by hash(text)
    limit 500
),

letters as (
    select
        sum(len(regexp_extract_all(opening, '\p{Han}'))) as han,
        sum(len(regexp_extract_all(opening, '\p{Hangul}'))) as hangul,
        sum(len(regexp_extract_all(opening, '[\p{Hiragana}\p{Katakana}]'))) as kana,
        sum(len(regexp_extract_all(opening, '[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]'))) as unspaced,
        sum(len(regexp_extract_all(opening, '\pL'))) as total
    from chosen
)

select
    case
        -- One such character carries about as much as three letters.
        when coalesce(han + hangul + kana + unspaced <= total / 4, true) then 'words'
        when hangul >= greatest(han, kana, unspaced) then 'kiwi'
        when kana > han / 10 or unspaced > han then 'ngrams'
        else 'rjieba'
    end as tokenizer
from letters
