"""Says what an input offers for each id: the columns that its files have, and no others."""

from collections.abc import Sequence

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, items, literal
from emosql.reading import Batch
from emosql.store.settings import name_key


def fingerprinting(batch: Batch) -> DuckScope:
    keys = sorted((name_key(batch.staging.others[n].name), n) for n in batch.staging.present)
    named = [f"{literal(key + '=')} || other_{number}" for key, number in keys]
    return batch.scope.given(named_others=items(named or ["null"]))


def files_with(batch: Batch, role: str) -> list[bool]:
    return [bool(columns.get(role)) for columns in batch.staging.role_columns]


def with_offers(batch: Batch, has_ids: bool, other_count: int) -> DuckScope:
    """Binds what offers.sql, changes.sql and arrivals.sql read of the input."""
    staging = batch.staging
    if has_ids:
        scope = batch.scope.using(ids="input_rows", identified_rows="input_rows")
    else:
        scope = fingerprinting(batch).keep("fingerprints").keep("hashed_ids")
        scope = scope.using(ids="hashed_ids").using(identified_rows="hashed_rows")
    can_repeat = has_ids or len(staging.sources) > 1
    repeated = scope.where("latest", "id_rows > 1" if can_repeat else "false")
    scope = scope.bind(repeated_ids=scope.engine.table("repeated_ids", f"from {repeated}"))

    has = {
        n: _is_one_of([n in numbers for numbers in staging.other_numbers]) for n in staging.present
    }
    scope = scope.given(
        has_text=_is_one_of(files_with(batch, "text")),
        has_every_text=all(files_with(batch, "text")),
        has_date=_is_one_of(files_with(batch, "date")),
        offered_others=items(f"{has[n]} as has_{n}, other_{n}" for n in has),
        latest_others=items(
            f"bool_or(has_{n}) as has_{n}, "
            f"arg_max_null(other_{n}, if(has_{n}, row_id, null)) as other_{n}"
            for n in has
        ),
        same_others=Sql(
            " and ".join(
                f"(not has_{n} or stored.other_{n} is not distinct from offers.other_{n})"
                for n in has
            )
            or "true"
        ),
        merged_others=items(
            f"if(has_{n}, numbered_offers.other_{n}, outgoing.other_{n}) as other_{n}"
            if n in has
            else f"outgoing.other_{n}"
            for n in range(other_count)
        ),
    )
    return scope if scope.value("count(*)", "repeated_ids") else scope.using(offers="offered_rows")


def _is_one_of(files: Sequence[bool]) -> Sql:
    """Whether a row is from one of the marked files; a constant where that costs nothing."""
    if all(files) or not any(files):
        return literal(all(files))
    return Sql(f"{literal(list(files))}[file_id + 1]")
