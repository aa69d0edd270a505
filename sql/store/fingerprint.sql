-- One row: a hash of the documents and the settings. Two files that share it give the same answers.
-- The order of the loads, and the files that they came from, do not count. Where no documents are kept, their means do.
-- Reads: stored, summary, $named_others, $settings
with of_documents as (
    select
        sum(cast(
            md5_number(concat_ws(chr(31), id, text_hash, published_at, list_over_k(votes_k), $named_others))
            & 18446744073709551615 as ubigint  -- 64 bits, so that the sum fits
        )) as total
    from stored
)

select
    left(md5(concat_ws(
        chr(31),
        $settings,
        summary.documents,
        coalesce(cast(of_documents.total as varchar), cast(list_over_k(round(summary.mean_k, 9)) as varchar))
    )), 16) as fingerprint
from of_documents
cross join summary
