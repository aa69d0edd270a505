-- One row each time that a term occurs in a document. Unknown terms share the id 0: they only add to its length.
-- Reads: document_pieces, pieces, terms, vocabulary
with piece_terms as (
    select
        pieces.piece,
        coalesce(vocabulary.word_id, 0) as word_id,
        terms.is_pair
    from terms
    inner join pieces on terms.piece_id = pieces.piece_id
    left join vocabulary on terms.word = vocabulary.word
)

select
    document_pieces.doc,
    piece_terms.word_id,
    piece_terms.is_pair
from document_pieces
inner join piece_terms on document_pieces.piece = piece_terms.piece
