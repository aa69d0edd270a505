"""What some commands show a person, where a plain table would be hard to read."""

from itertools import groupby
from typing import TYPE_CHECKING

from emosql.cli.printing import Rows, aligned, as_text, shortened
from emosql.errors import counted
from emosql.model.methods import METHODS

if TYPE_CHECKING:
    from emosql.update.account import Account


def bar(share: float | None, cells: int = 10) -> str:
    full, eighths = divmod(round((share or 0) * cells * 8), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()


def with_bar(share: float | None, cells: int = 10) -> str:
    return "" if share is None else f"{share:.2f} {bar(share, cells):<{cells}}"


def account(loaded: "Account") -> str:
    if not loaded.read and not loaded.training_documents:
        return f"The dictionary has {counted(loaded.words, 'word')}, and no document to learn from."
    lines = [
        f"Read {counted(loaded.read, 'row')}: {loaded.added:,} added, {loaded.replaced:,} replaced, "
        f"{loaded.unchanged:,} unchanged"
        + (
            f", {loaded.repeated:,} outdated by a later row with the same id."
            if loaded.repeated
            else "."
        )
    ]
    reasons = {
        "with no votes": loaded.no_votes,
        "with no words": loaded.no_words,
        "under --min-votes": loaded.under_min_votes,
    }
    if left_out := [f"{number:,} {reason}" for reason, number in reasons.items() if number]:
        lines.append(f"Stored, but kept out of training: {', '.join(left_out)}.")
    if loaded.shared_ids:
        lines.append(
            f"{counted(loaded.shared_ids, 'id')} came in more than one file; the last won."
        )
    if loaded.under_five_votes:
        lines.append(
            f"{counted(loaded.under_five_votes, 'document')} with under five votes may add noise; "
            "--min-votes 5 leaves them out."
        )
    if loaded.returning_texts:
        lines.append(
            f"{counted(loaded.returning_texts, 'text')} came back with other votes, as new "
            "documents. To update documents instead, name their id column with --id."
        )
    lines.append(
        f"The dictionary has {counted(loaded.words, 'word')}, "
        f"from {counted(loaded.training_documents, 'document')}."
    )
    return "\n".join(lines)


def predictions(result: Rows) -> str:
    texts = result.columns.index("text")
    rows = [[*row[:texts], shortened(row[texts], 44), *row[texts + 1 :]] for row in result.rows]
    return aligned(result.columns, rows)


def telling_words(result: Rows) -> str:
    by_emotion = groupby(result.rows, key=lambda row: row[0])
    rows = [[emotion, ", ".join(row[1] for row in words)] for emotion, words in by_emotion]
    return aligned(["emotion", "most telling words"], rows)


def looked_up(result: Rows) -> str:
    """The table, and under it where its figures are from."""
    sources = [
        f"{METHODS[name].view} (--method {name}): {METHODS[name].about}"
        if name in METHODS
        else "a phrase: the mean shares of the documents that hold it"
        for name in dict.fromkeys(row[-1] for row in result.rows)
    ]
    return "\n".join([aligned(result.columns, result.rows), *(f"From {each}." for each in sources)])


def dividing_words(result: Rows) -> str:
    """The two groups that lean furthest apart on each word. CSV and JSON have every group."""
    rows = []
    for (emotion, word), found in groupby(result.rows, key=lambda row: row[:2]):
        groups = [
            f"{group}: {share:.2f} in {documents:,}" for *_, group, share, documents, _ in found
        ]
        rows.append([emotion, word, groups[0], groups[-1]])
    return aligned(["emotion", "word", "most (share in documents)", "least"], rows)


def trend(result: Rows) -> str:
    shares = result.columns.index("documents") + 1
    rows = [
        [*row[:shares], *(with_bar(share, 6) for share in row[shares:-1]), f"±{row[-1]:.2f}"]
        for row in result.rows
    ]
    return aligned(result.columns, rows)


def stories(result: Rows) -> str:
    """A heading per period, and its stories under it."""
    rank, lines = len(result.columns) - 6, []
    for (*place, documents, emotion, share), told in groupby(result.rows, lambda row: row[:rank]):
        heading = "  ".join(map(as_text, [*place, emotion]))
        lines.append(f"{heading} {with_bar(share)} in {counted(documents, 'document')}")
        for *_, text, _, own_share, votes in told:
            basis = "predicted" if votes is None else f"of {votes:,.0f} votes"
            lines.append(f"    {own_share:.2f} {basis:<18}{shortened(text, 90)}")
    return "\n".join(lines)


def similar_documents(result: Rows) -> str:
    """Each document's two largest shares and first other columns. CSV and JSON have them all."""
    first = result.columns.index("source_file") + 1
    votes = max(n for n, name in enumerate(result.columns) if name == "votes")
    others = slice(votes + 1, votes + 3)
    blocks = [""]
    for number, alike in groupby(result.rows, key=lambda row: row[0]):
        rows = []
        for row in alike:
            _, _, similarity, _, text, published_at = row[:6]
            shares = sorted(zip(row[first:votes], result.columns[first:votes], strict=True))
            largest = ", ".join(f"{name} {share:.2f}" for share, name in shares[:-3:-1])
            cells = [shortened(cell, 18) for cell in row[others]]
            day = published_at and published_at.date()
            rows.append([similarity, day, *cells, round(row[votes]), largest, shortened(text, 70)])
        header = ["similarity", "date", *result.columns[others], "votes", "shares"]
        blocks.append(aligned([*header, f"documents like text {number}"], rows) + "\n")
    return "\n".join(blocks).rstrip()


def one_row(result: Rows) -> str:
    rows = [
        [name, as_text(value)]
        for name, value in zip(result.columns, result.rows[0], strict=True)
        if value is not None
    ]
    return "\n".join(f"{name.replace('_', ' '):<20}{value}" for name, value in rows)
