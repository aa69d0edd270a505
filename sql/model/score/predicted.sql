-- One row per input row. One with no known word has NULL scores, never an invented distribution.
-- Reads: leaders, lengths, texts
select
    texts.*,
    leaders.score_k,
    leaders.dominant,
    leaders.distinctive,
    coalesce(leaders.known_words / lengths.words, 0) as coverage
from texts
left join leaders on texts.doc = leaders.doc
left join lengths on texts.doc = lengths.doc
