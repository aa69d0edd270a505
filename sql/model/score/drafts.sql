-- One row per text to explain and audience to explain it for.
-- Reads: texts, $audience_names
with wanted as (
    select
        generate_subscripts($audience_names, 1) as place,
        cast(unnest($audience_names) as varchar) as audience
)

select
    row_number() over (order by texts.doc, wanted.place) as doc,
    texts.doc as number,
    texts.text,
    wanted.place,
    wanted.audience
from texts
cross join wanted
