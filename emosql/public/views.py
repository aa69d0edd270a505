"""The public views in the file, with their comments. Both come from sql/public/."""

import json
import os
from dataclasses import asdict, replace

import duckdb

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, columns, enclosed, identifier, literal, source
from emosql.errors import listed, require_choice
from emosql.messages import note, progress
from emosql.model import scoring
from emosql.model.methods import METHODS, RTF
from emosql.public import macros
from emosql.store import other_columns
from emosql.store.database import Store
from emosql.version import VERSION

DICTIONARIES = {method.name: method.view for method in METHODS.values()} | {
    "wide": "dictionary_wide"
}
# Each view's file in sql/.
VIEWS = {
    **{name: name for name in ("documents", "ratings", "tokens")},
    **{method.view: method.view_file for method in METHODS.values()},
    **{name: name for name in ("dictionary_wide", "predictions", "evaluations")},
    **{name: name for name in ("document_emotions", "emotion_trend", "emotion_shares")},
    "emotions": "emotion_means",
    **{name: name for name in ("telling_words", "dictionary_audience", "lexicons")},
}
MOST_COMMENTS = 200  # each one rewrites its whole view
METHOD_OF = {method.view: method for method in METHODS.values()} | {"dictionary_wide": RTF}


def view(store: Store, name: str) -> str:
    """The view's query, as a relation. It holds even if an analyst has replaced the view."""
    return f"({_scope(store, name).select(VIEWS[name])})"


def ids_where(store: Store, condition: str) -> str:
    """A table of the ids of the `documents` that meet a user's condition."""
    select = f"select id from {view(store, 'documents')} as documents where {enclosed(condition)}"
    return store.engine.table("chosen", select)


def dictionary_view(method: str) -> str:
    """Takes a method's name, or the name of its view."""
    if method not in DICTIONARIES.values():
        require_choice("dictionary", method, DICTIONARIES)
    return DICTIONARIES.get(method, method)


def exported(store: Store, name: str) -> str:
    """A dictionary view in order. A fitted method's has what else its scores need."""
    method, scope = METHOD_OF[name], _scope(store, name)
    if method.is_fitted:
        settings = json.dumps(asdict(store.settings.tokenizer), ensure_ascii=False)
        return scope.given(tokenizer_settings=settings).select("scoring_export")
    position = f", list_position({literal(store.settings.emotions)}, emotion)"
    return f"from {view(store, name)} order by doc_freq desc, word" + position * (
        name == method.view
    )


def refresh(store: Store) -> None:
    """Makes the views and macros anew, for the store's settings."""
    progress("Writing views and macros")
    earlier_stamp = store.settings.stamp
    store.settings = replace(
        store.settings,
        stamp=os.urandom(6).hex(),
        built_by=f"emosql {VERSION}, DuckDB {duckdb.__version__}",
        users_names=_still_the_users(store),
    )
    comments: dict[str, str] = {}
    for name, file in VIEWS.items():
        own = columns(file)
        # A column that comes again without a comment means what it did before.
        comments |= {column: text for column, text in own.items() if text}
        if name in store.settings.users_names:
            continue
        store.engine.run(
            f"create or replace view main.{name} as {_scope(store, name).select(file)}"
        )
        statements = [f"comment on view main.{name} is {literal(_description(store, name))}"]
        emotions = store.settings.emotions if "$emotion_k" in own else []
        for column, _ in store.engine.columns(f"main.{name}")[:MOST_COMMENTS]:
            stand_in = "$emotion_k" if column in emotions else "$other_columns"
            comment = comments[column if column in own else stand_in]
            statements.append(
                f"comment on column main.{name}.{identifier(column)} is {literal(comment)}"
            )
        store.engine.run("; ".join(statements))
    macros.refresh(store, earlier_stamp)


def _still_the_users(store: Store) -> list[str]:
    if not store.settings.users_names:
        return []
    in_use = {name for (name,) in store.scope.rows("names_in_use")}
    if names := [name for name in store.settings.users_names if name in in_use]:
        note(
            f"Your own {listed(names)} stay as they are, in the place of emosql's of the same name. "
            "To have those, rename yours and run emosql build."
        )
    return names


def _description(store: Store, name: str) -> str:
    description = source(VIEWS[name]).partition("\n")[0].removeprefix("-- ")
    if method := METHOD_OF.get(name):
        default = METHODS[store.settings.default_method]
        other = f"Default scores come from {default.view}, not from here."
        use = "Default scores come from it." if method == default else other
        return f"{description} The dictionary of the method {method.name}: {method.about}. {use}"
    return description


def _scope(store: Store, name: str) -> DuckScope:
    scope, settings = store.scope, store.settings
    if name == "emotion_trend":
        followed = view(store, "document_emotions")
        return scope.bind(followed=followed).given(every="day", slice=Sql("null"))
    if name == "telling_words":
        every_word = scoring.with_method(scope, RTF).given(asked_emotion=None, how_many=2**31)
        return every_word.using(question="asked_emotions")
    if name == "lexicons":
        pairs = [
            (each.name, category) for each in settings.lexicons for category in each.categories
        ]
        names, categories = zip(*pairs or [("", "")], strict=True)
        return scope.given(lexicon_names=names, category_names=categories)
    if name in METHOD_OF:
        return scoring.with_method(scope, METHOD_OF[name])
    numbers = [
        number
        for number, other in enumerate(settings.others)
        if (other.in_documents and name != "predictions")
        or (other.in_predictions and name != "documents")
    ]
    beside = scope.columns(VIEWS[name])
    others = settings.others if name == "documents" else other_columns.as_saved(settings.others)
    return scope.given(other_columns=other_columns.shown(others, numbers, beside))
