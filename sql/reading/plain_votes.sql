-- One row per input row, with votes such as 1.3K spelled 1.3e3, and those such as NA left empty.
-- Reads: shown_votes, $decimal, $no_value
with units as (
    select
        *,
        map {
            'k': 3, 'm': 6, 'b': 9, '千': 3, '万': 4, '萬': 4, '亿': 8, '億': 8, '천': 3, '만': 4, '억': 8
        } as powers
    from shown_votes
),

divided as (
    select
        *,
        powers[lower(right(cell_k, 1))] as power_k,
        rtrim(left(cell_k, -1)) as figure_k,
        power_k is not null and regexp_full_match(figure_k, '\d+([' || $decimal || ']\d+)?') as is_short_k,
        list_contains($no_value, lower(cell_k)) as is_empty_k
    from units
)

select
    columns('^(row_id|file_id|id|text|date_cell|audience|other_\d+)$'),
    case when is_short_k then figure_k || 'e' || power_k when not is_empty_k then cell_k end as cell_k
from divided
