-- One row per lexicon entry that is one term: its only word, or a pair or character pair spelled as the entry is.
-- Any other entry is a phrase or has no word, and is left out.
-- Reads: pieces, terms
with counted as (
    select
        terms.piece_id,
        count(*) as found,
        min(terms.word) as only_word,
        min(case when terms.word = lower(pieces.piece) then terms.word end) as same_word
    from terms
    inner join pieces on terms.piece_id = pieces.piece_id
    group by terms.piece_id
)

select
    piece_id as entry_id,
    coalesce(same_word, only_word) as word
from counted
where found = 1 or same_word is not null
