"""The public views in the file, with their comments. Both come from sql/public/."""

import os
from dataclasses import replace

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, columns, enclosed, identifier, literal, source
from emosql.errors import require_choice
from emosql.messages import progress
from emosql.model import scoring
from emosql.model.methods import METHODS, RTF
from emosql.public import macros
from emosql.store import other_columns
from emosql.store.database import FORMAT_VERSION, Store

DICTIONARIES = {method.name: method.view for method in METHODS.values()} | {
    "wide": "dictionary_wide"
}
# Each view's file in sql/.
VIEWS = {
    **{name: name for name in ("documents", "ratings", "tokens")},
    **{method.view: method.view_file for method in METHODS.values()},
    **{name: name for name in ("dictionary_wide", "predictions", "evaluations")},
    **{name: name for name in ("document_emotions", "emotion_trend")},
}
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


def info(store: Store) -> str:
    settings = store.settings
    return store.scope.given(
        database=str(store.path),
        format_version=FORMAT_VERSION,
        tokenizer=str(settings.tokenizer),
        tokenizer_version=settings.tokenizer.version,
        default_method=settings.method,
        holds_documents=settings.holds_documents,
        is_snapshot=settings.is_snapshot,
    ).select("info")


def refresh(store: Store) -> None:
    """Makes the views and macros anew, for the store's settings."""
    progress("Writing views and macros")
    earlier_stamp = store.settings.stamp
    store.settings = replace(store.settings, stamp=os.urandom(6).hex())
    comments: dict[str, str] = {}
    for name, file in VIEWS.items():
        own = columns(file)
        # A column that comes again without a comment means what it did before.
        comments |= {column: text for column, text in own.items() if text}
        store.engine.run(
            f"create or replace view main.{name} as {_scope(store, name).select(file)}"
        )
        statements = [f"comment on view main.{name} is {literal(_description(store, name))}"]
        emotions = store.settings.emotions if "$emotion_k" in own else []
        for column, _ in store.engine.columns(f"main.{name}"):
            stand_in = "$emotion_k" if column in emotions else "$other_columns"
            comment = comments[column if column in own else stand_in]
            statements.append(
                f"comment on column main.{name}.{identifier(column)} is {literal(comment)}"
            )
        store.engine.run("; ".join(statements))
    macros.refresh(store, earlier_stamp)


def _description(store: Store, name: str) -> str:
    description = source(VIEWS[name]).partition("\n")[0].removeprefix("-- ")
    if method := METHOD_OF.get(name):
        default = METHODS[store.settings.method]
        other = f"Default scores come from {default.view}, not from here."
        use = "Default scores come from it." if method == default else other
        return f"{description} The dictionary of the method {method.name}: {method.about}. {use}"
    return description


def _scope(store: Store, name: str) -> DuckScope:
    scope, settings = store.scope, store.settings
    if name == "emotion_trend":
        followed = view(store, "document_emotions")
        return scope.bind(followed=followed).given(every="day", slice=Sql("null"))
    if name in METHOD_OF:
        return scoring.with_method(scope, METHOD_OF[name])
    numbers = [
        number
        for number, other in enumerate(settings.others)
        if (other.in_documents and name != "predictions")
        or (other.in_predictions and name != "documents")
    ]
    beside = scope.columns(VIEWS[name])
    return scope.given(other_columns=other_columns.shown(settings.others, numbers, beside))
