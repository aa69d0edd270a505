-- The model where there is no training document: one lexicon's categories are the emotions.
-- Our own weights score as refined does. Shares, intensities, or 0 and 1 score as rtf does.
-- Reads: entry_words, lexicon_entries, vocabulary, $first_category, $is_fitted, $place_k
with averaged as (
    select
        entry_words.word_id,
        sum(entry_words.part * lexicon_entries.idf) as idf,
        sum(entry_words.part * lexicon_entries.numbers[$place_k]) as value_k
    from lexicon_entries
    inner join entry_words on lexicon_entries.entry_id = entry_words.entry_id
    where lexicon_entries.first_category = $first_category
    group by entry_words.word_id
)

select
    averaged.word_id,
    vocabulary.word,
    vocabulary.word like '% %' as is_pair,
    cast(0 as bigint) as doc_freq,
    coalesce(averaged.idf, 1) as idf,
    true as kept_by_max,
    true as kept_by_ave,
    true as kept_by_min,
    case when not $is_fitted then averaged.value_k end as rtf_k,
    cast(null as double) as amplified_k,
    case when $is_fitted then averaged.value_k end as refined_k,
    cast(null as double) as lift_k
from averaged
inner join vocabulary on averaged.word_id = vocabulary.word_id
where $is_fitted or sum_over_k(averaged.value_k) > 0
