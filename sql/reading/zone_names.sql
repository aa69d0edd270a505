-- One row per short name of a time zone, with its hours ahead of UTC: NULL if several zones are widely called so.
-- Reads: nothing
with zones as (
    select
        unnest(map_entries(map {
            'hst': -10, 'akst': -9, 'akdt': -8, 'pst': -8, 'pdt': -7, 'mst': -7, 'mdt': -6, 'cdt': -5, 'est': -5,
            'edt': -4, 'adt': -3, 'ndt': -2.5, 'cot': -5, 'pet': -5, 'clt': -4, 'clst': -3, 'art': -3, 'brt': -3,
            'brst': -2, 'wet': 0, 'west': 1, 'cet': 1, 'cest': 2, 'mez': 1, 'mesz': 2, 'eet': 2, 'eest': 3, 'msk': 3,
            'trt': 3, 'idt': 3, 'wat': 1, 'cat': 2, 'sast': 2, 'eat': 3, 'pkt': 5, 'npt': 5.75, 'ict': 7, 'wib': 7,
            'wita': 8, 'wit': 9, 'hkt': 8, 'sgt': 8, 'myt': 8, 'pht': 8, 'jst': 9, 'kst': 9, 'awst': 8, 'acst': 9.5,
            'acdt': 10.5, 'aest': 10, 'aedt': 11, 'nzst': 12, 'nzdt': 13,
            'amt': null, 'ast': null, 'bst': null, 'cst': null, 'gst': null, 'ist': null, 'nst': null, 'sst': null,
            'et': null, 'ct': null, 'mt': null, 'pt': null
        })) as zone
    from range(1)
)

select
    zone['key'] as zone_name,
    zone['value'] as hours_ahead
from zones
