"""What became of a load's rows."""

from dataclasses import dataclass, fields, replace

from emosql.engine.scope import Engine, Scope
from emosql.store.database import Store


@dataclass(frozen=True)
class Account:
    """What became of a load's rows: read = added + replaced + unchanged + repeated."""

    read: int
    added: int
    replaced: int
    unchanged: int
    # Of those documents, the ones kept out of training, by reason.
    no_votes: int
    no_words: int
    under_min_votes: int
    under_five_votes: int  # learned from, but noisy
    shared_ids: int  # ids that two of the files have
    repeated: int  # rows whose id came again later in the input
    returning_texts: int  # without --id: texts that came back with other votes
    training_documents: int
    words: int


def account(store: Store, scope: Scope[Engine], read: int, returning_texts: int = 0) -> Account:
    """Given `changes`, `voted` and `lengths` in `scope`, on any engine."""
    [counts] = scope.rows("account")
    [corpus] = store.scope.rows("corpus_size")
    result = Account(*(read, *counts, read - sum(counts[:3]), returning_texts, *corpus))
    # A label is one vote by design, not a sign of noise.
    return replace(result, under_five_votes=0) if store.settings.layout.label else result


def empty_account(store: Store) -> Account:
    """For a load that had no rows to read."""
    [(documents, words)] = store.scope.rows("corpus_size")
    nothing = dict.fromkeys((field.name for field in fields(Account)), 0)
    return Account(**nothing | {"training_documents": documents, "words": words})
