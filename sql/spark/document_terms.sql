-- One row per input row, with its word counts as a list: what a Spark executor hands back.
-- Reads: counts, fingerprints, profiles, texts, vocabulary, $vote_columns
with lists as (
    select
        counts.doc,
        list({ 'word_id': vocabulary.word, 'is_pair': counts.is_pair, 'n': counts.n }) as terms
    from counts
    inner join vocabulary on counts.word_id = vocabulary.word_id
    group by counts.doc
)

select
    texts.id,
    texts.text_hash,
    epoch_us(texts.published_at) as published_at,  -- only their order matters, and a number has no time zone
    fingerprints.fingerprint,
    profiles.words,
    profiles.words_hash,
    lists.terms,
    $vote_columns
from texts
left join fingerprints on texts.row_id = fingerprints.row_id
left join profiles on texts.doc = profiles.doc
left join lists on texts.doc = lists.doc
order by texts.doc
