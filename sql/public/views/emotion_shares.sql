-- One row per document, series and emotion: the long form of document_emotions. Filter on series.
-- Reads: all_series, emotions, $other_columns
with long_form as (
    select
        all_series.*,
        emotions.emotion,
        first_over_k(case when emotions.emotion_id = $number_k then all_series.share_k end) as share,
        first_over_k(case when emotions.emotion_id = $number_k then all_series.votes_k end) as votes
    from all_series
    cross join emotions
)

select
    id,
    text,
    published_at,
    source_file,
    series,
    emotion,
    share,  -- The emotion's share, voted or predicted; NULL with no votes or no known word
    votes,  -- Votes for it; NULL in a predicted series
    $other_columns
from long_form
