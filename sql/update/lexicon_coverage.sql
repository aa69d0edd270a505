-- One row: a lexicon's entries, how many are terms, and what share of the documents' words those are.
-- Reads: counts, entry_words, lexicon_entries, profiles, $first_category
with own as (
    select entry_words.word_id
    from lexicon_entries
    left join entry_words on lexicon_entries.entry_id = entry_words.entry_id
    where lexicon_entries.first_category = $first_category
),

covered as (
    select sum(counts.n) as words
    from counts
    where not counts.is_pair and counts.word_id in (select own.word_id from own)
)

select
    count(*) as entries,
    count(own.word_id) as taken,
    (select coalesce(covered.words, 0) from covered) / (select sum(profiles.words) from profiles) as coverage
from own
