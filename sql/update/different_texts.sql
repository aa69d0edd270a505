-- One row per lost text that is no edit of its successor: under half of the shorter one's words are in the other.
-- That is judged again without the words that most lost texts have, which come from a template, not from the story.
-- Scripts without spaces go by pairs of characters. The opening of a text is enough.
-- Reads: doubted_texts, row_texts, $rounded_id
with sides as (
    select
        lost_row as pair,
        unnest([true, false]) as is_lost,
        unnest([lost_row, row_id]) as text_row
    from doubted_texts
),

openings as (
    select
        sides.*,
        lower(nfc_normalize(left(row_texts.text, 1000))) as opening
    from sides
    inner join row_texts on sides.text_row = row_texts.row_id
),

runs as (
    select
        * exclude (opening),
        unnest(regexp_extract_all(opening, '[\pL\pM\pN]+|\p{So}')) as run
    from openings
),

spelled as (
    select
        * exclude (run),
        unnest(if(
            regexp_matches(run, '[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]'),
            list_transform(range(1, greatest(length(run), 2)), lambda place: substr(run, place, 2)),
            [run]
        )) as word
    from runs
),

pair_words as (
    select
        pair,
        word,
        bool_or(is_lost) as in_lost,
        bool_or(not is_lost) as in_new,
        count_if(in_lost) over (partition by word) > greatest(1, count(distinct pair) over () / 2) as is_common
    from spelled
    group by pair, word
),

different as (
    select pair
    from pair_words
    group by pair
    having
        2 * count_if(in_lost and in_new) < least(count_if(in_lost), greatest(count_if(in_new), 1))
        or 2 * count_if(in_lost and in_new and not is_common)
        < least(count_if(in_lost and not is_common), count_if(in_new and not is_common))
)

select * from doubted_texts
where lost_row in (select different.pair from different) or regexp_matches(id, $rounded_id)
