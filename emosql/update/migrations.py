"""Brings a file of an earlier format, or of earlier word rules, up to date."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

import duckdb

from emosql.errors import EmosqlError
from emosql.messages import note, progress
from emosql.public import macros, views
from emosql.store.connecting import Resources, has_old_storage, raise_storage_version
from emosql.store.database import FORMAT_VERSION, Store, copy_of, open_store
from emosql.text.tokenizing import RULES_VERSION
from emosql.update import counting, relearning
from emosql.update.absolute_paths import forget_absolute_paths


def _to_format_2(store: Store) -> None:
    scope = store.scope
    store.engine.run(f"{scope.select('side_tables')} {scope.select('to_format_2')}")
    forget_absolute_paths(store)
    new_names = {"emotions", "emotion_shares", "telling_words", "dictionary_audience", "lexicons"}
    new_names |= {"tokenize()", "reactions()", "predict_range()", "similar_documents()"}
    in_use = {name for (name,) in scope.rows("names_in_use")}
    store.settings = replace(store.settings, users_names=sorted(new_names & in_use))


STEPS = {1: _to_format_2}  # each takes its format to the next


def is_outdated(store: Store) -> bool:
    settings = store.settings
    if settings.rules_version > RULES_VERSION:
        raise EmosqlError(f"{store.path} has newer word rules than this emosql. Upgrade emosql.")
    has_old_words = settings.holds_documents and settings.rules_version < RULES_VERSION
    return not store.is_new and (store.format < FORMAT_VERSION or has_old_words)


@contextmanager
def writing(store: Store) -> Iterator[None]:
    """One transaction for a write and, before it, for the upgrade that the file may need."""
    with store.transaction():
        if is_outdated(store):
            _upgrade(store)
        yield


def upgrade(store: Store) -> None:
    with writing(store):
        pass


def readable(store: Store, resources: Resources) -> Store:
    """`store` itself or, to leave an outdated file's bytes alone, an upgraded copy."""
    if not is_outdated(store):
        return store
    remedy = "Publish it again" if store.settings.is_snapshot else "Run emosql build"
    note(
        f"{store.path} is from an earlier emosql, so this reads an upgraded copy. {remedy} to spare the wait."
    )
    return copy_of(store, resources, upgrade)


def close(store: Store, resources: Resources) -> None:
    """Closes the file, and then does the one step of an upgrade that no transaction can.

    Format 1's storage holds a macro's lambdas as arrows, which DuckDB 2 warns of.
    If another program has the file by then, the next write does it.
    """
    with suppress(duckdb.Error, EmosqlError):
        with closing(store):
            is_due = store.writable and not is_outdated(store) and has_old_storage(store.engine)
        if is_due:
            raise_storage_version(store.path)
            with closing(open_store(store.path, resources, writable=True)) as again, writing(again):
                macros.refresh(again, again.settings.stamp)


def _upgrade(store: Store) -> None:
    progress(f"Upgrading {store.path}")
    while store.format < FORMAT_VERSION:
        STEPS[store.format](store)
        store.format += 1
    if store.settings.holds_documents:
        counting.count_anew(store)
        relearning.relearn(store)
    else:
        counting.store_stop_terms(store)
        note(
            f"{store.path} holds no documents to tokenize anew, so a word whose spelling has changed "
            "is unknown to it. Run load --spark again to mend that."
        )
    views.refresh(store)
