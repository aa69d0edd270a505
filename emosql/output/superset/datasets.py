"""What the dashboard reads. It is in every snapshot, so that any later publish refreshes it.

Superset never updates a dataset that it has imported, and may run its SQL through Jinja. So the
queries, and the users' names in them, stay on this side.
"""

import uuid
from pathlib import Path

from emosql.analysis import evaluation
from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, identifier, literal
from emosql.errors import EmosqlError
from emosql.model import scoring
from emosql.model.methods import METHODS
from emosql.public import views
from emosql.store.database import Store

SCHEMA = "_emosql"
KINDS = {"shares": "view", "words": "table", "accuracy": "table"}
TEXT_BRACKET = "<\N{ZERO WIDTH SPACE}"


def identity(snapshot: Path) -> uuid.UUID:
    """The same at each publish to this place, and another for any other place."""
    place = snapshot.parent.resolve() / snapshot.name
    return uuid.uuid5(uuid.NAMESPACE_URL, place.as_uri())


def table_name(dataset: str, snapshot: Path) -> str:
    """A dashboard that is connected to another snapshot fails, and never shows that one's figures."""
    return f"dashboard_{dataset}_{identity(snapshot).hex[:8]}"


def create(store: Store, catalog: str, snapshot: Path, tests: str | None) -> None:
    """`tests` stands in for the saved evaluations."""
    scope = in_scope(store).bind(tests=tests or views.view(store, "evaluations"))
    for dataset, kind in KINDS.items():
        name = f"{catalog}.{SCHEMA}.{table_name(dataset, snapshot)}"
        store.engine.run(
            f"create or replace {kind} {name} as {scope.select(f'dashboard_{dataset}')}"
        )


def in_scope(store: Store) -> DuckScope:
    read = ("emotion_shares", "emotions", "telling_words")
    scope = store.scope.bind(**{views.VIEWS[name]: views.view(store, name) for name in read})
    method = METHODS[store.settings.default_method]
    return scope.bind(entries=scoring.with_method(store.scope, method).relation("entries")).given(
        audience=_audience_column(store),
        text_bracket=TEXT_BRACKET,
        default_method=method.name,
        on_training=evaluation.ON_TRAINING,
    )


def _audience_column(store: Store) -> Sql:
    """Its name in emotion_shares, where a column such as `series` has had to give way."""
    if not store.settings.audience:
        return literal(None)
    others = [
        each.name for each in store.settings.others if each.in_documents or each.in_predictions
    ]
    shown = [name for name, _ in store.engine.columns(views.view(store, "emotion_shares"))]
    return identifier(shown[others.index(store.settings.audience) - len(others)])


def held_out_test(store: Store) -> str | None:
    """With no evaluation saved, one made now, if the documents allow it."""
    if store.engine.rows(f"select 1 from {views.view(store, 'evaluations')} limit 1"):
        return None
    plan = evaluation.Plan([store.settings.default_method, evaluation.BASELINE])
    try:
        result = evaluation.on_held_out(store, plan)
    except EmosqlError:  # too few texts to hold any out; the dashboard says so
        return None
    return store.engine.table(
        "tests",
        "select *, 'at publishing' as name, cast(null as timestamp) as saved_at, "
        f"{literal(result.tested_on)} as tested_on from ({result.table('summary')})",
    )
