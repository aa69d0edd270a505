"""Runs sql/reading/ on staged cells, and words each refusal."""

from collections.abc import Sequence

from emosql.engine.duck import DuckScope
from emosql.errors import EmosqlError, listed, quoted
from emosql.reading.source import Inputs
from emosql.reading.staging import Staging
from emosql.store.settings import MOST_DOCUMENT_BYTES, MOST_DOCUMENT_MB, MOST_VOTES, check_emotions

DATE_FAULTS = {
    "unreadable": "is not a date that emosql can read. Write it as 2021-03-04 13:19",
    "conflicting": "does not fit the order of day and month in the other dates or in --date-order",
    "ambiguous": "could be more than one day, and no other date in the file settles it. "
    "Say which with --date-order dmy, mdy or ymd",
}


def check_cells(scope: DuckScope, staging: Staging) -> None:
    if row_id := scope.value(f"min(row_id) filter (strlen(text) > {MOST_DOCUMENT_BYTES})", "cells"):
        raise EmosqlError(
            f"{staging.place(row_id)}: the text is over the limit of "
            f"{MOST_DOCUMENT_MB} MB a document. Split or shorten it."
        )


def check_ids(scope: DuckScope, staging: Staging) -> None:
    if row_id := scope.value("min(row_id) filter (id is null)", "cells"):
        raise EmosqlError(
            f"{staging.place(row_id)}: the id in column {staging.column(row_id, 'id')} is empty. "
            "Fill it in or delete the row."
        )


def with_labels(scope: DuckScope, staging: Staging, emotions: Sequence[str]) -> DuckScope:
    """Turns each label into a vote. With no emotions yet, the labels become them."""
    scope = scope.bind(labelled_cells=scope.relation("cells"))
    labels = [label for (label,) in scope.rows("labels")]
    if not emotions:
        check_emotions(labels)
    scope = scope.for_emotions(emotions or labels)
    scope = scope.bind(cells=scope.relation("labelled"))
    cells = ", ".join(f"cell_{number + 1}" for number in range(len(scope.emotions)))
    strangers = scope.where("cells", f"label is not null and coalesce({cells}) is null")
    for row_id, label in scope.engine.rows(
        f"select row_id, label from {strangers} order by 1 limit 1"
    ):
        raise EmosqlError(
            f"{staging.place(row_id)}: the label {quoted(label)} is not one of the emotions, "
            f"{listed(scope.emotions)}. To add it, load everything into a new --db."
        )
    return scope


def with_votes(scope: DuckScope, staging: Staging, inputs: Inputs) -> DuckScope:
    decimal = inputs.decimal or "."
    group_mark = rf"[{',' if decimal == '.' else '.'}'’\pZ]"
    scope = scope.given(
        decimal=decimal,
        group_mark=group_mark,
        grouped_number=rf"[1-9]\d{{0,2}}({group_mark}\d{{3}})+([{decimal}]\d+)?",
        most_votes=MOST_VOTES,
    )
    scope = scope.snapshot("input_rows")

    any_bad = scope.value("count(bad_number)", "input_rows")

    def refuse(row_id: int, number: int, cell: str, fault: str) -> None:
        column = staging.column(row_id, "votes", number - 1)
        raise EmosqlError(f"{staging.place(row_id)}: {quoted(cell)} in column {column} {fault}.")

    for row_id, number, cell in scope.rows("bad_vote") if any_bad else []:
        remedy = "Give a number from 0 to 10^15, or leave it empty"
        if decimal == "." and ("," in cell or cell.count(".") > 1):
            remedy = "If the file writes 1.234,5 for 1234.5, pass --decimal ,"
        refuse(row_id, number, cell, f"is not a vote count. {remedy}")
    for row_id, number, cell in [] if inputs.decimal else scope.rows("ambiguous_vote"):
        fault = f"could be {cell.replace('.', '')} votes or a fraction. "
        refuse(
            row_id,
            number,
            cell,
            fault + "Pass --decimal , for the first or --decimal . for the second",
        )
    for (row_id,) in scope.rows("totals_row"):
        raise EmosqlError(
            f"{staging.place(row_id)}: this row only totals the votes above it. Delete it."
        )
    return scope


def with_dates(scope: DuckScope, staging: Staging, inputs: Inputs) -> DuckScope:
    """Binds `dates`, for the spellings that are not plain ISO."""
    of_cells = scope.bind(counted=scope.relation("cells")).given(date_order=inputs.date_order)
    if not of_cells.value("count(date_cell) - count(iso_date)", "iso_dated"):
        return scope.bind(
            dates="(select 0 as file_id, '' as date_cell, null::timestamp as moment where false)"
        )
    dates = of_cells.snapshot("date_readings", "dates").relation("dates")
    for row_id, cell, fault in scope.engine.rows(
        f"select first_row, date_cell, fault from {dates} where fault is not null "
        "order by fault <> 'unreadable', first_row limit 1"
    ):
        raise EmosqlError(
            f"{staging.place(row_id)}: {quoted(cell)} in column {staging.column(row_id, 'date')} "
            f"{DATE_FAULTS[fault]}."
        )
    return scope.bind(dates=dates)
