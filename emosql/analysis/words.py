"""Looks words up in the dictionary, and lists those that tell most or divide readers most."""

from collections.abc import Sequence

import duckdb

from emosql.analysis.slicing import stored_slices, with_slice_named
from emosql.engine.duck import DuckScope
from emosql.engine.statements import enclosed, literal
from emosql.errors import EmosqlError, listed, require_choice
from emosql.messages import note
from emosql.model import scoring
from emosql.model.learning import AVERAGE_STORIES, learn
from emosql.model.methods import Method
from emosql.public import views
from emosql.store.database import Store


def narrowed(
    store: Store, method: Method, where: str | None = None, readers: str | None = None
) -> DuckScope:
    """Binds `weights`, and the `model` whose lifts count.

    A condition on documents learns from those alone, and one on `dictionary_wide` picks words.
    An audience has its own weights, and the lifts of its own documents.
    """
    scope = scoring.with_method(store.scope, method)
    picked = _picked_words(store, where) if where else None
    conditions = [f"id in (from {views.ids_where(store, where)})"] if where and not picked else []
    if readers:
        scope = scope.given(audience_name=readers).using(weights="readers_weights")
        conditions.append(
            f"doc in (select doc from {scope.where('readership', f'audience = {literal(readers)}')})"
        )
    if conditions:
        store.require_documents("a --where on documents")
        some = store.scope.bind(voted=scope.where("stored", " and ".join(conditions))).keep(
            "training"
        )
        if not some.value("count(*)", "training"):
            raise EmosqlError("No training document meets the --where condition.")
        learned = learn(some, store.settings, refine=method.is_fitted and not readers, tell=True)
        learned = scoring.with_method(learned.keep("model"), method)
        scope = learned.bind(weights=scope.relation("weights")) if readers else learned
    if picked:
        scope = scope.bind(
            **{name: scope.where(name, f"word in {picked}") for name in ("model", "weights")}
        )
    return scope


def _picked_words(store: Store, where: str) -> str | None:
    """The words that meet the condition, or None if it is about documents."""
    offered = {}
    for view in ("dictionary_wide", "documents"):
        relation = views.view(store, view)
        try:
            store.engine.columns(f"(from {relation} as {view} where {enclosed(where)})")
        except duckdb.BinderException:
            offered[view] = listed(name for name, _ in store.engine.columns(relation))
        else:
            return (
                None
                if offered
                else f"(select word from {relation} as {view} where {enclosed(where)})"
            )
    raise EmosqlError(
        f"--where takes a condition on the columns of dictionary_wide ({offered['dictionary_wide']}), "
        f"or one on those of documents ({offered['documents']}), and not on both."
    )


def look_up(store: Store, scope: DuckScope, texts: Sequence[str]) -> str:
    tokenizer = store.settings.tokenizer
    scope = scoring.words_of_texts(scoring.with_texts(scope, texts), tokenizer)
    has_documents = bool(scope.value("count(*)", "profiles"))
    scope = scope.given(finds_phrases=has_documents, is_ngrams=tokenizer.name == "ngrams").keep(
        "phrases"
    )
    held = scope.using(phrases="phrases", phrase_holders="phrase_candidates")
    # Character pairs overlap, so a text that has them all has them in order.
    if tokenizer.name != "ngrams" and scope.value("count(*)", "phrases"):
        held = held.keep("phrase_candidates").unbind("phrase_holders")
        among = f"doc in (select doc from {held.relation('phrase_candidates')})"
        documents = scoring.words_of_texts(
            store.scope.bind(texts=scope.where("stored", among)), tokenizer
        )
        held = held.bind(document_words=documents.relation("piece_words"))
    wide_phrases = held.using(weights="phrase_shares").relation("dictionary_wide")
    return scope.bind(wide_phrases=wide_phrases).select("looked_up")


def _asking(scope: DuckScope, emotion: str | None, how_many: int) -> DuckScope:
    if emotion is not None:
        require_choice("emotion", emotion, scope.emotions)
    return scope.given(asked_emotion=emotion, how_many=how_many).using(question="asked_emotions")


def most_telling(scope: DuckScope, emotion: str | None, how_many: int) -> str:
    scope = _asking(scope, emotion, how_many).keep("telling")
    found = scope.value("coalesce(list(distinct emotion), [])", "telling")
    if lacking := [
        name for name in scope.emotions if emotion in (None, name) and name not in found
    ]:
        note(
            f"There is too little to list for {listed(lacking)}: a telling word needs two or more "
            "voted documents that lean that way. Load more, or look a word up by name."
        )
    return scope.select("word_lists")


def most_dividing(
    store: Store,
    scope: DuckScope,
    by: str,
    texts: Sequence[str],
    emotion: str | None,
    how_many: int,
) -> str:
    """Compares the groups on the words of `texts` or, given none, on all that lists may show."""
    store.require_documents("words --by")
    compared = scope.relation("listable")
    if texts:
        typed = scoring.words_of_texts(scoring.with_texts(scope, texts), store.settings.tokenizer)
        compared = scope.where(
            "model", f"word in (select word from {typed.relation('piece_words')})"
        )
    scope = scope.bind(slices=stored_slices(store, by), compared_words=compared)
    scope = _asking(scope, emotion, how_many).given(
        shows_all=bool(texts), average_stories=AVERAGE_STORIES
    )
    scope = scope.keep("group_words")
    if not scope.value("count(*)", "group_words"):
        note(
            f"There is too little to list: no such word is in the documents of two groups of {by}."
        )
    return with_slice_named(scope, scope.select("dividing_words"), by)
