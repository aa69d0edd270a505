-- One row per document, series and emotion that has a share. Long, so that the same charts serve any emotions.
-- Reads: emotion_shares, $audience, $text_bracket
select
    id,
    series,
    published_at,
    strftime(published_at, '%Y-%m-%d') as day,
    share,
    votes,
    coalesce(votes, 1) * share as strength,  -- neither 3 votes of 3 nor a sliver of a viral story
    -- A chart's tooltip takes its labels for HTML. A space of no width after < keeps them text.
    replace(emotion, '<', $text_bracket) as emotion,
    replace(cast($audience as varchar), '<', $text_bracket) as audience,
    case when length(text) > 140 then left(text, 140) || '…' else text end as story
from emotion_shares
where share is not null
