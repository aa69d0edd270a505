-- One row per file that has returning texts: how many, and how many of them on the date that they had.
-- Reads: returning_texts
select
    file_id,
    count(*) as texts,
    count(case when not other_date then 1 end) as of_same_date
from returning_texts
group by file_id
order by file_id
