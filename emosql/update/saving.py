"""Keeps predictions and evaluations under a name."""

from datetime import UTC, datetime

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, items, literal
from emosql.errors import EmosqlError
from emosql.public import views
from emosql.reading import Batch
from emosql.store import other_columns, sources
from emosql.store.database import TABLES, Store


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def check_saved_name(name: str | None, append: bool) -> None:
    if append and name is None:
        raise EmosqlError("--append goes with --save NAME.")
    if name is not None and name.strip().lower() in ("", "voted"):
        raise EmosqlError('--save needs a name, and "voted" stands for the readers\' own votes.')


def save_predictions(
    store: Store, scope: DuckScope, batch: Batch, name: str, append: bool, readers: str | None
) -> None:
    """Call it in a transaction. `readers` takes the place of each row's own audience."""
    staging, audience = batch.staging, store.audience_number
    cells = {number: f"other_{number}" for number in staging.present}
    if readers and audience is not None:
        cells[audience] = literal(readers)
    store.add_columns(other_columns.after_saving(store.settings.others, staging.others, [*cells]))
    scope = scope.given(
        saved_as=name,
        saved_at=now(),
        other_columns=items(f"{cell} as other_{number}" for number, cell in cells.items()),
        saved_audience=Sql(store.audience_column),
        audience=Sql("null" if audience is None else cells.get(audience, "null")),
    )
    if append:
        scope = scope.using(predicted="lasting_ids")
    files = [sources.shared_name(file.name, store.path) for file in batch.staging.sources]
    scope = scope.given(file_names=files)
    store.engine.run(scope.given(appends=append).select("forget_predictions"))
    store.engine.append(TABLES["saved"], scope.select("saved_predictions"))
    views.refresh(store)


def save_evaluation(store: Store, scope: DuckScope, tested_on: str, name: str) -> None:
    """Call it in a transaction."""
    store.engine.run(f"delete from {TABLES['evaluated']} where name = {literal(name)}")
    scope = scope.given(saved_as=name, saved_at=now(), tested_on=tested_on)
    store.engine.append(TABLES["evaluated"], scope.select("saved_evaluation"))
    views.refresh(store)  # the new stamp is what keeps a .wal from fitting an older file
