-- The Sina corpus has no header, its date in its id, and all votes in one field: Total:7 感动:0 ...
-- In the folder that holds it:
--   emosql load --query "$(cat sina.sql)" --id id --tokenizer whitespace \
--     --emotions touched,empathy,boredom,anger,amusement,sadness,surprise,warmness
select
    id,
    strptime(left(id, 12), '%Y%m%d%H%M') as published_at,
    text,
    unnest(regexp_extract(
        votes,
        'Total:(\d+) 感动:(\d+) 同情:(\d+) 无聊:(\d+) 愤怒:(\d+) 搞笑:(\d+) 难过:(\d+) 新奇:(\d+) 温馨:(\d+)',
        ['total', 'touched', 'empathy', 'boredom', 'anger', 'amusement', 'sadness', 'surprise', 'warmness']
    ))
from read_csv(
    'sinanews*', delim = '\t', quote = '', header = false,
    columns = {id: 'varchar', votes: 'varchar', text: 'varchar'}
)
