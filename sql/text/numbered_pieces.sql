-- One row per piece of a document, with its id in place of its text.
-- Reads: document_pieces, pieces
select
    document_pieces.doc,
    pieces.piece_id as piece
from document_pieces
inner join pieces on document_pieces.piece = pieces.piece
