-- SemEval-2007 Task 14 keeps its headlines in XML and their scores in a second file.
-- In the folder that holds them:
--   emosql load --query "$(cat semeval.sql)" --id id --emotions anger,disgust,fear,joy,sadness,surprise
with lines as (
    select unnest(string_split(content, chr(10))) as line
    from read_text('affectivetext_test.xml')
),

headlines as (
    select unnest(regexp_extract(line, '<instance id="(\d+)">(.*)</instance>', ['id', 'escaped']))
    from lines
    where contains(line, '<instance ')
)

select
    headlines.id,
    replace(replace(replace(replace(
        headlines.escaped, '&quot;', '"'), '&lt;', '<'), '&gt;', '>'), '&amp;', '&') as text,
    scores.* exclude (id)
from headlines
left join read_csv(
    'affectivetext_test.emotions.gold', delim = ' ', header = false,
    names = ['id', 'anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise']
) as scores on headlines.id = cast(scores.id as varchar)
