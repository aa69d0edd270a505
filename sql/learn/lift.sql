-- One row per word: how far its documents lift each emotion over the training mean.
-- It is shrunk as if the word had also been seen in 20 average documents, so that rare words stay modest.
with totals as (
    select
        counts.word_id,
        count(*) as doc_freq,
        sum(training.share_k) as total_k
    from counts
    inner join training on counts.doc = training.doc
    where not counts.is_pair
    group by counts.word_id
)

select
    totals.word_id,
    (totals.total_k - totals.doc_freq * corpus.mean_k) / (totals.doc_freq + 20) as lift_k
from totals
cross join corpus
