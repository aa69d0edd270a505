"""Runs sql/model/score/: it binds the scoring files to a method, its weights and some texts."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches

from emosql.engine.duck import DuckScope
from emosql.engine.scope import Engine, S, Scope
from emosql.engine.statements import Sql, items, union
from emosql.errors import EmosqlError, counted, listed, quoted, require_choice
from emosql.messages import note
from emosql.model.methods import METHODS, REFINED, Method
from emosql.reading import Batch
from emosql.store.database import Store
from emosql.store.settings import MOST_DOCUMENT_BYTES, MOST_DOCUMENT_MB, Tokenizer, name_key
from emosql.text import tokenizing

IDFS = ("training", "batch")


def checked_method(store: Store, name: str | None, idf: str = "training") -> Method:
    name, only = name or store.settings.default_method, store.settings.only_method
    require_choice("method", name, METHODS)
    if only not in (None, name):
        raise EmosqlError(
            f"{store.path} has no documents to learn {name} from. Its lexicon scores as {only}: leave out --method."
        )
    require_choice("--idf", idf, IDFS)
    if idf == "batch" and not METHODS[name].is_amplified:
        amplified = " or ".join(each.name for each in METHODS.values() if each.is_amplified)
        raise EmosqlError(f"--idf batch goes with --method {amplified}, not {name}.")
    return METHODS[name]


def method_ids(has: Callable[[Method], bool]) -> Sql:
    """Methods are numbered from 1, since a join on numbers is quicker."""
    return items(str(number) for number, each in enumerate(METHODS.values(), 1) if has(each))


def knowing_methods(scope: S) -> S:
    return scope.given(
        method_names=list(METHODS),
        damping_methods=method_ids(lambda method: method.damps_counts),
        fitted_methods=method_ids(lambda method: method.is_fitted),
        amplified_methods=method_ids(lambda method: method.is_amplified),
    )


def choosing(scope: S, method: Method) -> S:
    choice = f"(select {method_ids(method.__eq__)} as method_id)"
    return knowing_methods(scope).bind(choice=choice).given(method=method.name)


def weights_of(scope: Scope[Engine], method: Method) -> str:
    return scope.given(kept=Sql(method.kept)).relation(method.weights)


def with_method(scope: S, method: Method, idf: str = "training") -> S:
    """Readies the scoring files for `counts` and `lengths` of the documents to score."""
    scope = choosing(scope, method).bind(weights=weights_of(scope, method))
    if idf == "batch" and method.is_amplified:
        batch = scope.using(training="lengths", corpus="batch_corpus")
        return scope.bind(weights=batch.relation("batch_weights"))
    return scope


def with_any_method(scope: S) -> S:
    """Binds `weights` to a row per method and term, for stored SQL that is given its method later."""
    rows = (
        f"select {number} as method_id, * from {weights_of(scope, method)} as weights"
        for number, method in enumerate(METHODS.values(), 1)
    )
    return knowing_methods(scope).bind(weights=union(rows))


def with_audiences(scope: S) -> S:
    """Scores each document for its audience in `readership`. Call it last, as it fixes `sums`."""
    return scope.using(matches="audience_matches").using(sums="audience_sums")


def count_words(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `counts` and `lengths` of `texts`, leaving the vocabulary as it is."""
    return tokenizing.count_terms(tokenizing.find_terms(scope, tokenizer))


def numbered(batch: Batch) -> DuckScope:
    return batch.scope.bind(texts=batch.scope.relation("numbered_rows"))


def checked_readers(store: Store, method: Method, readers: Sequence[str]) -> Sequence[str]:
    if readers and not store.settings.audience:
        raise EmosqlError(
            "--readers needs audiences. Name their column with: emosql build --audience COLUMN"
        )
    if readers and not method.is_fitted:
        raise EmosqlError(f"--readers goes with --method {REFINED.name}, not {method.name}.")
    for name in readers:
        known = f"select audience from {store.scope.relation('audiences')} order by documents desc"
        names = [audience for (audience,) in store.engine.rows(known)]
        if name not in names:
            by_key = {name_key(audience): audience for audience in names}
            close = [by_key[key] for key in get_close_matches(name_key(name), by_key, 1, 0.5)]
            advice = f"Did you mean {listed(close)}?" if close else f"Choose from {listed(names)}."
            raise EmosqlError(f"There is no audience {quoted(name)}. {advice}")
    return readers


def with_input_readership(store: Store, scope: DuckScope) -> DuckScope:
    """Binds `readership` to the audiences that the input names, and counts the others."""
    if not store.settings.audience:
        return scope
    scope = scope.using(readership="texts")
    if strangers := scope.value("documents", "strangers"):
        note(
            f"{counted(strangers, 'document')} had a new or empty {store.settings.audience}, "
            "and got the common model."
        )
    return scope


def with_texts(scope: DuckScope, texts: Sequence[str]) -> DuckScope:
    """Binds `texts` to a few that the user typed."""
    if not texts:
        raise EmosqlError("Give at least one text.")
    texts = [text if isinstance(text, str) else "" for text in texts]  # pandas has NaN for none
    if any(len(text.encode()) > MOST_DOCUMENT_BYTES for text in texts):
        raise EmosqlError(f"A text is over the limit of {MOST_DOCUMENT_MB} MB.")
    return scope.bind(
        texts=scope.given(typed=list(texts)).keep("typed_texts").relation("typed_texts")
    )


def words_of_texts(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `piece_words` and `terms` with each of `texts` as one piece."""
    scope = tokenizing.split_pieces(scope.using(pieces="whole_texts"), tokenizer)
    return tokenizing.terms_of(scope.keep("piece_words"), "piece_words", tokenizer)
