-- A sample of the lost texts, whose words are to be compared. Those of rounded ids come first.
-- Reads: lost_texts, $most_compared, $rounded_id
select *
from lost_texts
order by not regexp_matches(id, $rounded_id), hash(lost_row)
limit $most_compared
