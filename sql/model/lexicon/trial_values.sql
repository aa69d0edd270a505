-- The lexicons' values for the words of some documents. Word vectors have far too many to sum them all at each try.
-- Reads: counts, lexicon_values
select lexicon_values.*
from lexicon_values
where lexicon_values.word_id in (select counts.word_id from counts)
