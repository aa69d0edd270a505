-- One row per input row, fully read. The hash is 63 bits of the text's MD5, the same in every DuckDB.
-- Reads: dates, iso_dated
select
    columns('^(row_id|id|text|audience|bad_number|votes_\d+|other_\d+)$'),
    iso_dated.file_id,
    coalesce(iso_dated.iso_date, dates.moment) as published_at,
    cast((md5_number(coalesce(iso_dated.text, '')) >> 1) & 9223372036854775807 as bigint) as text_hash
from iso_dated
left join dates on iso_dated.file_id = dates.file_id and iso_dated.date_cell = dates.date_cell
