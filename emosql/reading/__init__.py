"""The one reader behind load, predict and evaluate."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from emosql.engine.duck import DuckScope
from emosql.errors import EmosqlError
from emosql.reading import column_types, formats, labels, parsing
from emosql.reading.roles import Request
from emosql.reading.source import NO_VALUE, Inputs
from emosql.reading.staging import Staging
from emosql.store.settings import OtherColumn


@dataclass(frozen=True)
class Batch:
    """What was read. `scope` has the rows as `input_rows`; `cells` is cheaper for id and text."""

    scope: DuckScope
    staging: Staging


def read(
    scope: DuckScope, inputs: Inputs, request: Request, others: Sequence[OtherColumn] = ()
) -> Batch:
    """Reads and checks every row into temporary tables. `others` are the columns known so far.

    Call it outside a transaction: it gives a refused file a second try, which an aborted
    transaction would not allow.
    """
    scope.engine.refuse_open_transaction()
    parsing.check_time_zone(scope, inputs.time_zone)
    staging = Staging(scope.engine, request, list(others))
    roles = request.roles
    inputs = replace(inputs, no_header=inputs.no_header or request.no_header)
    with (
        TemporaryDirectory(prefix="emosql-") as scratch,  # refusals look rows up in its files
        closing(formats.sources(scope.engine, inputs, request.wanted, Path(scratch))) as sources,
    ):
        for source in sources:
            staging.add(source)
        if not staging.table:
            raise EmosqlError("The input has no records.")
        names = [source.name for source in staging.sources]
        scope = scope.bind(cells=staging.cells).given(
            file_names=names, no_value=NO_VALUE, time_zone=inputs.time_zone or None
        )
        survey = parsing.checked_survey(scope, staging)
        scope = parsing.with_dates(scope, staging, inputs, survey)
        if "label" in roles:
            scope = labels.with_labels(scope, staging, scope.emotions)
        if "label" in roles or "votes" in roles:
            if "id" in roles and roles["id"].required:
                parsing.check_ids(survey, staging)
            scope = parsing.with_votes(scope, staging, inputs, survey)
        else:
            scope = scope.bind(counted=staging.cells)
    column_types.infer_types(scope, staging)
    if "input_rows" in scope.tables:
        scope.engine.drop(staging.table)
        scope = scope.bind(cells=scope.relation("input_rows"))
    return Batch(scope.bind(input_rows=scope.relation("input_rows")), staging)
