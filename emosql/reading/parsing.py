"""Runs sql/reading/ on staged cells, and words each refusal."""

from typing import NamedTuple

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, literal
from emosql.errors import EmosqlError, quoted
from emosql.reading import limits
from emosql.reading.source import Inputs
from emosql.reading.staging import Staging
from emosql.store.settings import MOST_DOCUMENT_BYTES, MOST_VOTES

DATE_FAULTS = {
    "unreadable": "is not a date that emosql can read. Write it as 2021-03-04 13:19",
    "unzoned": "has a name that several time zones go by. Say which, as in --time-zone Asia/Kolkata",
    "conflicting": "does not fit the order of day and month in the other dates or in --date-order",
    "ambiguous": "could be more than one day, and no other date in the file settles it. "
    "Say which with --date-order dmy, mdy or ymd",
}


class Survey(NamedTuple):
    """The row of survey.sql."""

    too_long: int | None
    without_id: int | None
    misfit: int | None
    has_spelled_dates: bool
    has_points: bool


def checked_survey(scope: DuckScope, staging: Staging) -> Survey:
    """Refuses cells that no verb can use."""
    votes = len(staging.role_columns[0].get("votes", []))
    has_point = " or ".join(f"contains(cell_{k + 1}, '.')" for k in range(votes)) or "false"
    scope = scope.given(most_bytes=MOST_DOCUMENT_BYTES, has_point=Sql(has_point))
    survey = Survey(*scope.using(counted="cells").rows("survey")[0])
    if survey.too_long:
        raise limits.too_long(staging.place(survey.too_long))
    if survey.misfit:
        fault = scope.value(f"min(misfit) filter (row_id = {survey.misfit})", "cells")
        raise EmosqlError(f"{staging.place(survey.misfit)}: {fault}")
    if any(source.paths for source in staging.sources):
        for file_id, path in scope.given(
            paths=[list(source.paths) for source in staging.sources]
        ).rows("missing_path"):
            raise EmosqlError(
                f"No row of {staging.sources[file_id].name} has {quoted(path)}. "
                "Check the key's spelling and case."
            )
    return survey


def check_ids(survey: Survey, staging: Staging) -> None:
    if row_id := survey.without_id:
        raise EmosqlError(
            f"{staging.place(row_id)}: the id in column {staging.column(row_id, 'id')} is empty. "
            "Fill it in or delete the row."
        )


def with_votes(scope: DuckScope, staging: Staging, inputs: Inputs, survey: Survey) -> DuckScope:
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
    if any_bad:  # only now is it worth looking at each cell's spelling
        scope.engine.drop(scope.relation("input_rows"))
        scope = scope.using(shown_votes="cells").using(cells="plain_votes").snapshot("input_rows")
        any_bad = scope.value("count(bad_number)", "input_rows")

    def refuse(row_id: int, number: int, cell: str, fault: str) -> None:
        column = staging.column(row_id, "votes", number - 1)
        raise EmosqlError(f"{staging.place(row_id)}: {quoted(cell)} in column {column} {fault}.")

    for row_id, number, cell in scope.rows("bad_vote") if any_bad else []:
        remedy = "Give a number from 0 to 10^15, or leave it empty"
        if decimal == "." and ("," in cell or cell.count(".") > 1):
            remedy = "If the file writes 1.234,5 for 1234.5, pass --decimal ,"
        refuse(row_id, number, cell, f"is not a vote count. {remedy}")
    may_be_ambiguous = survey.has_points and not inputs.decimal
    for row_id, number, cell in scope.rows("ambiguous_vote") if may_be_ambiguous else []:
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


def check_time_zone(scope: DuckScope, zone: str | None) -> None:
    """A short name would settle nothing: to DuckDB, BST is Bangladesh."""
    known = f"from pg_timezone_names() where lower(name) = lower({literal(zone)})"
    if zone and not (
        ("/" in zone or zone.upper() == "UTC") and scope.engine.rows(f"select 1 {known}")
    ):
        raise EmosqlError(
            f"--time-zone {quoted(zone)} is unknown. Name a place, as in Asia/Kolkata or America/Chicago."
        )


def with_dates(scope: DuckScope, staging: Staging, inputs: Inputs, survey: Survey) -> DuckScope:
    """Binds `dates`, for the spellings that are not plain ISO."""
    of_cells = scope.bind(counted=scope.relation("cells")).given(date_order=inputs.date_order)
    if not survey.has_spelled_dates:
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
