"""The two rules: a load neither replaces documents with different ones, nor stores the same again.

Both go by hashes and counts. Words are compared only where more than a few texts would be lost.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from emosql.engine.duck import DuckScope
from emosql.engine.scope import Engine, Scope
from emosql.engine.statements import Sql
from emosql.errors import EmosqlError, counted, quoted
from emosql.reading.staging import Staging

STORED_FILE = -1  # the stored documents, where they stand among the input's files
MOST_COMPARED = 2_000
ROUNDED_ID = r"^[0-9]([.,][0-9]+)?[Ee]\+[0-9]+$"
ID_LIKE = re.compile(r"id$|url|link|key", re.IGNORECASE)


def few(rows: int) -> int:
    """How many of so many rows may be exceptions: 1 of 5, 5 of 15 to 100, and 50 of 10,000."""
    return max(1, min(rows // 3, 5), math.isqrt(rows) // 2)


@dataclass(frozen=True)
class Rules:
    """`scope` has `changes`, and the documents as `stored` before the load."""

    scope: DuckScope
    staging: Staging
    has_ids: bool

    def refuse_different(self) -> None:
        """The first rule."""
        scope = self.scope
        with_texts = "text_row is not null and id in (select id from {})"
        repeated = scope.where("offered_rows", with_texts.format(scope.relation("repeated_ids")))
        scope = scope.bind(ids=repeated).snapshot("lost_texts").using(row_texts="all_row_texts")
        if loss := _different(scope, lambda: self._sizes):
            remedy = (
                "A spreadsheet has rounded the ids: export them as text"
                if re.match(ROUNDED_ID, loss.id)
                else self._id_advice("Name a column that tells them apart with --id")
                + ", or pass --id '' for none"
            )
            raise EmosqlError(
                f"{self.staging.place(loss.row)}: the id {quoted(loss.id)} is on "
                f"{quoted(_text(scope, loss.row))}, and also on {quoted(_text(scope, loss.lost_row))} "
                f"in {self._place(loss.lost_row)}. This load would replace {loss.how_many} with "
                f"different ones. {remedy}. To replace them all the same, pass --force."
            )

    def refuse_unnamed_text(self) -> None:
        """The first rule, for a file whose text has another name, and so passes for votes alone."""
        staging = self.staging
        for file_id, roles in enumerate(staging.role_columns):
            for number in [] if roles.get("text") else staging.other_numbers[file_id]:
                scope = self.scope.given(candidate=Sql(f"other_{number}"), file_id=file_id)
                if scope.value("could_be_text", "text_candidate"):
                    name = quoted(staging.others[number].name)
                    raise EmosqlError(
                        f"{staging.sources[file_id].name} lacks the text's column, and its new "
                        f"column {name} looks like text. If it is the documents' text, pass "
                        f"--text {name}. To give these votes to the stored texts, pass --force."
                    )

    def with_returning_texts(self) -> DuckScope:
        scope = self.scope
        if self.has_ids and len(self.staging.sources) == 1:
            # A file that has both the stored id and a new one for a text says that they are two.
            named = f"select id from {scope.relation('changes')}"
            unnamed = scope.bind(stored=scope.where("stored", f"id not in ({named})"))
            return scope.bind(returning_texts=_table(unnamed, "returning_texts"))
        if self.has_ids:
            return scope.snapshot("returning_texts")
        resaved = {
            name: scope.using(hashed_texts=name).relation("resaved")
            for name in ("offers", "stored")
        }
        return scope.bind(returning_texts=_table(scope.bind(**resaved), "returning_texts"))

    def refuse_same(self, scope: DuckScope) -> None:
        """The second rule, given `returning_texts`."""
        returning = scope.relation("returning_texts")
        if (file := _doubling_file(scope, lambda: self._sizes)) is None:
            return
        texts = scope.value("count(distinct text_hash)", "returning_texts")
        [(row, first_row)] = scope.engine.rows(
            f"select row_id, first_row from {returning} where file_id = {file} "
            "order by other_date, row_id limit 1"
        )
        text = _text(scope.using(row_texts="all_row_texts"), row)
        advice = self._id_advice(
            "Give them the ids that they had"
            if self.has_ids
            else "Name the column that identifies a document with --id"
        )
        raise EmosqlError(
            f"{self.staging.place(row)}: {quoted(text)} is "
            f"already in {self._place(first_row)}, "
            f"{'under another id' if self.has_ids else 'and no id says that they are one'}. "
            f"This load would store {counted(texts, 'text')} again. {advice}, so that they are "
            "updated. To store them as new documents, pass --force."
        )

    @cached_property
    def _sizes(self) -> dict[int, int]:
        return _file_sizes(self.scope, "input_rows") | {
            STORED_FILE: self.scope.value("count(*)", "stored")
        }

    def _place(self, row: int) -> str:
        return self.staging.place(row) if row > 0 else "the database"

    def _id_advice(self, otherwise: str) -> str:
        """Points to a column that could be the id. Only a refused load pays for the search."""
        others = self.staging.others
        named = [n for n in self.staging.present if ID_LIKE.search(others[n].name)]
        for number in [*named, *(n for n in self.staging.present if others[n].type == "VARCHAR")]:
            scope = self.scope.given(candidate=Sql(f"other_{number}"))
            if scope.value("could_be_id", "id_candidate"):
                return f"Pass --id {quoted(others[number].name)} if that column is the id"
        return otherwise


def refuse_to_merge_different(scope: DuckScope, column: str) -> None:
    """The first rule, for stored documents that are to take their ids from `column`.

    `ids` has them with those ids, and `row_texts` their texts.
    """
    scope = scope.bind(lost_texts=_table(scope, "outdated_texts"))
    if loss := _different(scope, lambda: _file_sizes(scope, "ids")):
        raise EmosqlError(
            f"The column {quoted(column)} does not identify the stored documents: {quoted(loss.id)} "
            f"is on both {quoted(_text(scope, loss.lost_row))} and {quoted(_text(scope, loss.row))}. "
            f"This load would delete {loss.how_many}. Name another column with --id, or leave the "
            "flag out. To keep only the last of each, pass --force."
        )


def refuse_changed_texts(scope: Scope[Engine], files: Sequence[str]) -> None:
    """The first rule within `input_rows`, on any engine. With no texts at hand, an edit counts too."""
    scope = scope.using(ids="input_rows")
    scope = scope.bind(lost_texts=_table(scope, "outdated_texts"))
    if _too_many(scope, "lost_texts", lambda: _file_sizes(scope, "ids")):
        [(id, file)] = scope.engine.rows(
            f"select id, file_id from {scope.relation('lost_texts')} as lost order by row_id limit 1"
        )
        raise EmosqlError(
            f"{files[file]}: the id {quoted(id)} is on more than one text. This load would drop "
            f"{counted(scope.value('count(*)', 'lost_texts'), 'text')}. Name a column that tells "
            "them apart with --id. To keep only the last of each, pass --force."
        )


def refuse_returning_texts(scope: Scope[Engine], files: Sequence[str]) -> None:
    """The second rule between the files of a first load, on any engine."""
    scope = scope.keep("returning_texts")
    file = _doubling_file(scope, lambda: _file_sizes(scope, "input_rows") | {STORED_FILE: 0})
    if file is not None:
        raise EmosqlError(
            f"{files[file]} has texts that an earlier file has too, and no id says that they are one. "
            "Name the column that identifies a document with --id. To count them twice, pass --force."
        )


def _doubling_file(scope: Scope[Engine], file_sizes: Callable[[], Mapping[int, int]]) -> int | None:
    """The file, if any, with more than a few `returning_texts`."""
    by_file = scope.rows("returning_by_file")
    if not by_file:
        return None
    sizes, texts = file_sizes(), scope.value("count(distinct text_hash)", "returning_texts")
    for file, again, of_same_date in by_file:
        rows = min(sizes[file], sum(size for other, size in sizes.items() if other < file))
        # On another date a text is a phrase that came back, unless most of the file did.
        if of_same_date > max(few(rows), rows // 50) or again > max(5, rows // 2):
            return int(file)
    # Files of a row or two, as a crawler saves them, can only be judged together.
    stored = sizes[STORED_FILE]
    read = sum(sizes.values()) - stored
    are_many = len(sizes) > 2 and texts > max(5, min(read, stored or read) // 3)
    return int(by_file[0][0]) if are_many else None


@dataclass(frozen=True)
class _Loss:
    how_many: str
    id: str
    lost_row: int
    row: int


def _different(scope: DuckScope, sizes: Callable[[], Mapping[int, int]]) -> _Loss | None:
    """One of the `lost_texts` that are no edits, if those are more than a few."""
    if not _too_many(scope, "lost_texts", sizes):
        return None
    scope = scope.given(rounded_id=ROUNDED_ID, most_compared=MOST_COMPARED)
    scope = scope.snapshot("doubted_texts", "different_texts")
    weight = max(1, scope.value("count(*)", "lost_texts") / MOST_COMPARED)
    if not _too_many(scope, "different_texts", sizes, weight):
        return None
    [(id, lost_row, row)] = scope.rows("first_loss")
    documents = counted(round(weight * scope.value("count(*)", "different_texts")), "document")
    return _Loss("about " * (weight > 1) + documents, id, lost_row, row)


def _too_many(
    scope: Scope[Engine], losses: str, sizes: Callable[[], Mapping[int, int]], weight: float = 1
) -> bool:
    """Whether a file replaces, or loses, more than a few of its rows. A rounded id is never an edit."""
    counts = scope.using(losses=losses).given(rounded_id=ROUNDED_ID).rows("losses_by_file")
    rows = sizes() if counts else {}
    # One alone never decides, however many it stands for.
    return any(rounded or (n > 1 and n * weight > few(rows[file])) for file, n, rounded in counts)


def _file_sizes(scope: Scope[Engine], rows: str) -> dict[int, int]:
    select = f"select file_id, count(*) from {scope.relation(rows)} as sized group by file_id"
    return dict(scope.engine.rows(select))


def _table(scope: Scope[Engine], file: str) -> str:
    return scope.engine.table(file, scope.select(file))


def _text(scope: DuckScope, row: int) -> str:
    text = scope.bind(row_texts=scope.where("row_texts", f"row_id = {row}"))
    return str(text.value("coalesce(left(text, 100), '')", "row_texts"))
