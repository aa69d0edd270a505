-- One row: the tokenizer that suits the script of the text.
-- The sample goes by hash, so that the order of the rows cannot change the choice.
-- Reads: texts, $japanese_kanji
with chosen as (
    select text
    from texts
    order by text_hash
    limit 500
),

openings as (
    select left(regexp_replace(left(text, 2000), '<[!-~][^<>]*>|&#?\w+;|https?://[!-~]*', '', 'g'), 300) as opening
    from chosen
),

-- Plain ranges, as Unicode's classes take longer to compile than the sample takes to read.
letters as (
    select
        sum(len(regexp_extract_all(opening, '[㐀-鿿]'))) as han,
        sum(len(regexp_extract_all(opening, '[ᄀ-ᇿㄱ-ㆎ가-힣]'))) as hangul,
        sum(len(regexp_extract_all(opening, '[ぁ-ゖァ-ヺｦ-ﾝ]'))) as kana,
        sum(len(regexp_extract_all(opening, $japanese_kanji))) as japanese_kanji,
        -- Thai, Lao, Tibetan, Burmese and Khmer; then the scripts with spaces.
        sum(len(regexp_extract_all(opening, '[ก-႟ក-៹]'))) as unspaced,
        sum(length(opening) - length(regexp_replace(opening, '[A-Za-zÀ-\x{DFF}Ⴀ-ჿሀ-ᛪḀ-ῼ]+', '', 'g'))) as spaced
    from openings
)

select
    case
        -- One such character carries about as much as three letters.
        when coalesce(han + hangul + kana + unspaced <= spaced / 3, true) then 'words'
        when hangul >= greatest(han, kana, unspaced) then 'kiwi'
        -- Japanese headlines have few kana, or none.
        when kana + japanese_kanji > han / 25 or unspaced > han then 'ngrams'
        else 'rjieba'
    end as tokenizer
from letters
