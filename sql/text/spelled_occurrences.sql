-- One row each time that a term occurs, where each text is one piece. A term's spelling stands in for its id.
-- Reads: terms
select
    piece_id as doc,
    word as word_id,
    is_pair
from terms
