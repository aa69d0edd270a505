-- One row: the emotion that the caller asks about, and how many words are wanted.
-- Reads: called, $emotion_choices
select
    case
        when list_contains(list_over_k($name_k), argument) then argument
        else error(concat('There is no emotion "', argument, '". Choose from ', $emotion_choices, '.'))
    end as asked,
    how_many
from called
