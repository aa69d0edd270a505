-- One row per document to write. What the input lacks, it has from the document that it replaces.
-- Reads: numbered_offers, outgoing, $file_names, $merged_others
select
    numbered_offers.doc,
    numbered_offers.id,
    if(numbered_offers.text_row is null, outgoing.text, numbered_offers.text) as text,
    if(numbered_offers.text_row is null, outgoing.text_hash, numbered_offers.text_hash) as text_hash,
    if(numbered_offers.has_date, numbered_offers.published_at, outgoing.published_at) as published_at,
    $file_names[numbered_offers.file_id + 1] as source_file,
    numbered_offers.votes_k,
    $merged_others
from numbered_offers
left join outgoing on numbered_offers.id = outgoing.id
