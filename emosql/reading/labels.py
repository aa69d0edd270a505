"""Turns a column of labels into votes. A cell may name several."""

import re
from collections import Counter
from collections.abc import Sequence

from emosql.engine.duck import DuckScope
from emosql.engine.statements import items, literal
from emosql.errors import EmosqlError, listed, quoted
from emosql.messages import note
from emosql.reading.staging import Staging
from emosql.store.settings import check_emotions, name_key

SEPARATOR = re.compile(r"[,;|，、；\n]")
# In JSON, or as Python, numpy and DuckDB print a list.
LIST_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|(-?[\d.]+(?![^\s,])|[^\s,][^,]*)""")
NUMBER = re.compile(r"-?[\d.]+|true|false", re.IGNORECASE)


def with_labels(scope: DuckScope, staging: Staging, emotions: Sequence[str]) -> DuckScope:
    """Each label is a vote. With no emotions yet, the labels become them."""
    scope = scope.bind(labelled_cells=scope.relation("cells"))
    first_rows: dict[str, int] = dict(scope.rows("labels"))
    known = {_key(emotion) for emotion in emotions}
    labels = {cell: [cell] if _key(cell) in known else _split(cell) for cell in first_rows}
    all_flags = not emotions and all(
        len(found) > 1 and {*found} <= {"0", "1"} for found in labels.values()
    )
    headings = {name_key(name) for roles in staging.role_columns for name in roles.get("text", [])}
    for cell, found in labels.items():
        fault = None
        if _key(cell) in known:
            continue
        if all_flags or _is_vector(cell, found):
            fault = (
                f"{quoted(cell)} is a value per emotion, not a list of labels. Give each emotion "
                "a column, with --query if need be, and name them with --emotions"
            )
        elif name_key(cell) in headings:
            fault = "this is a header, with its columns in another order. Load the files apart"
        elif emotions and (strangers := [label for label in found if _key(label) not in known]):
            fault = (
                f"the label {quoted(strangers[0])} is not one of the emotions, {listed(emotions)}. "
                "To add it, load everything into a new --db"
            )
        if fault:
            raise EmosqlError(f"{staging.place(first_rows[cell])}: {fault}.")
    if not emotions:
        spellings = sorted({label for found in labels.values() for label in found}, reverse=True)
        emotions = sorted({_key(label): label for label in spellings}.values(), key=str.lower)
        check_emotions(emotions)
        note(f"The labels are now the emotions: {listed(emotions, len(emotions))}.")
    rows = items(
        f"({literal(cell)}, {literal(_votes(found, emotions))})"
        for cell, found in {"": [], **labels}.items()  # VALUES needs a row
    )
    scope = scope.for_emotions(emotions)
    scope = scope.bind(label_votes=f"(from (values {rows}) as spelled (cell, votes))")
    return scope.bind(cells=scope.relation("labelled"))


def _key(label: str) -> str:
    """pandas writes the label 1 as 1.0 in a file where any is missing."""
    return re.sub(r"^(-?\d+)\.0$", r"\1", label.lower())


def _split(cell: str) -> list[str]:
    if cell[0] + cell[-1] in ("[]", "()", "{}"):
        parts = ["".join(groups) for groups in LIST_ITEM.findall(cell[1:-1])]
    else:
        parts = SEPARATOR.split(cell)
    return [part.strip() for part in parts if part.strip()]


def _is_vector(cell: str, labels: list[str]) -> bool:
    """3,4 names two labels. [1,0,1], [0.2,0.8] and {"joy": 1} cannot."""
    if re.match(r"[\[{].*[:={]", cell, re.DOTALL):
        return True
    numbers = len(labels) > 1 and all(map(NUMBER.fullmatch, labels))
    return numbers and (len({*labels}) < len(labels) or not all(map(str.isdigit, labels)))


def _votes(labels: list[str], emotions: Sequence[str]) -> list[str]:
    counts = Counter(_key(label) for label in labels)
    return [str(counts[_key(emotion)]) for emotion in emotions]
