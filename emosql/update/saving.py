"""Keeps predictions and evaluations under a name."""

from datetime import UTC, datetime

from emosql.engine.duck import DuckScope
from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.public import views
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import TABLES, Store


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def check_saved_name(name: str) -> None:
    if name.strip().lower() in ("", "voted"):
        raise EmosqlError('--save needs a name, and "voted" stands for the readers\' own votes.')


def save_predictions(store: Store, scope: DuckScope, batch: Batch, name: str) -> None:
    """Call it in a transaction."""
    present = batch.staging.present
    store.add_columns(other_columns.marked(batch.staging.others, present, in_predictions=True))
    scope = scope.given(saved_as=name, saved_at=now(), other_columns=other_columns.stored(present))
    store.engine.run(f"delete from {TABLES['saved']} where name = {literal(name)}")
    store.engine.append(TABLES["saved"], scope.select("saved_predictions"))
    views.refresh(store)


def save_evaluation(store: Store, scope: DuckScope, tested_on: str, name: str) -> None:
    """Call it in a transaction."""
    store.engine.run(f"delete from {TABLES['evaluated']} where name = {literal(name)}")
    store.engine.append(
        TABLES["evaluated"],
        f"select {literal(name)} as name, {literal(now())} as saved_at, "
        f"{literal(tested_on)} as tested_on, * "
        f"from {scope.relation('by_method')}",
    )
