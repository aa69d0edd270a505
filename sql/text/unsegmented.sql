-- One row per distinct part that a Python tokenizer has yet to divide.
-- Reads: known_segments, parts
select distinct parts.word as part
from parts
anti join known_segments on parts.word = known_segments.part
