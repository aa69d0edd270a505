"""The voted documents that are most like a few texts."""

from collections.abc import Sequence

from emosql.errors import EmosqlError, require_count
from emosql.messages import note
from emosql.model import scoring
from emosql.model.neighbours import with_neighbours
from emosql.store.database import Store


def similar_documents(
    store: Store, texts: Sequence[str], how_many: int, readers: Sequence[str]
) -> str:
    """With `readers`, only their documents take part."""
    require_count("--similar", how_many)
    store.require_documents("--similar")
    if store.settings.only_method:
        raise EmosqlError(
            f"{store.path} has only a lexicon, and --similar needs voted documents. Load some."
        )
    scope = scoring.words_of_texts(scoring.with_texts(store.scope, texts), store.settings.tokenizer)
    if readers:
        scope = scope.given(audience_names=list(readers)).using(voted="readers_documents")
    scope = with_neighbours(scope, store.settings, how_many).keep("asked_features", "neighbours")
    found = scope.value("coalesce(list(number), [])", "neighbours")
    for number in sorted(set(range(1, len(texts) + 1)) - set(found)):
        note(f"No voted document has a word of text {number}.")
    return scope.select("similar_rows")
