"""Looks words up in the dictionary, and lists each emotion's most telling ones."""

from collections.abc import Sequence

import duckdb

from emosql.engine.duck import DuckScope
from emosql.engine.statements import enclosed, literal
from emosql.errors import EmosqlError, require_choice
from emosql.model import scoring
from emosql.model.learning import learn
from emosql.model.methods import Method
from emosql.public import views
from emosql.store.database import Store


def narrowed(store: Store, where: str | None) -> DuckScope:
    """A condition on documents learns from those alone; one on `dictionary_wide` picks words."""
    scope = store.scope
    if not where:
        return scope
    wide = f"select word from {views.view(store, 'dictionary_wide')} where {enclosed(where)}"
    try:
        store.engine.columns(f"({wide})")
    except duckdb.BinderException:
        store.require_documents("a --where on documents")
        chosen = f"id in (from {views.ids_where(store, where)})"
        scope = scope.bind(voted=scope.where("stored", chosen)).keep("training")
        if not scope.value("count(*)", "training"):
            raise EmosqlError("No training document meets the --where condition.") from None
        return learn(scope, store.settings.tokenizer.pairs).keep("model")
    return scope.bind(model=scope.where("model", f"word in ({wide})"))


def look_up(store: Store, scope: DuckScope, method: Method, words: Sequence[str]) -> str:
    scope = scoring.with_texts(scoring.with_method(scope, method), words)
    return scoring.words_of_texts(scope, store.settings.tokenizer).select("looked_up")


def most_telling(scope: DuckScope, method: Method, emotion: str | None, how_many: int) -> str:
    if emotion is not None:
        require_choice("emotion", emotion, scope.emotions)
    scope = scoring.with_method(scope, method)
    lists = " union all ".join(
        f"select {number} as emotion_id, {literal(name)} as emotion, * "
        f"from {scope.bind(question=_question(name, how_many)).relation('top_words')}"
        for number, name in enumerate(scope.emotions)
        if emotion in (None, name)
    )
    return f"select * exclude (emotion_id) from ({lists}) order by emotion_id, lift desc, word"


def _question(name: str, how_many: int) -> str:
    return f"(select {literal(name)} as asked, {how_many} as how_many)"
