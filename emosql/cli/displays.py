"""What some commands show a person, where a plain table would be hard to read."""

from itertools import groupby
from typing import TYPE_CHECKING

from emosql.cli.printing import Rows, aligned, as_text, shortened
from emosql.errors import counted

if TYPE_CHECKING:
    from emosql.update.account import Account

WORDS_EXPLAINED = 8
EMOTIONS_EXPLAINED = 8


def bar(share: float | None, cells: int = 10) -> str:
    full, eighths = divmod(round((share or 0) * cells * 8), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()


def with_bar(share: float | None, cells: int = 10) -> str:
    return "" if share is None else f"{share:.2f} {bar(share, cells):<{cells}}"


def account(loaded: "Account") -> str:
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


def explanation(result: Rows) -> str:
    """The texts' distributions side by side, then each text's weightiest words."""
    means: dict[str, float] = {}
    texts: dict[int, str] = {}
    scores: dict[tuple[int, str], float | None] = {}
    parts: dict[int, dict[str, dict[str, float]]] = {}
    for number, text, emotion, score, mean, word, part in result.rows:
        means[emotion], texts[number], scores[number, emotion] = mean, text, score
        if word is not None:
            parts.setdefault(number, {}).setdefault(word, {})[emotion] = part
    blocks = [
        "\n".join(f"{number}: {shortened(text, 100)}" for number, text in texts.items()),
        aligned(
            ["emotion", "training mean", *(f"text {number}" for number in texts)],
            [
                [emotion, with_bar(mean), *(with_bar(scores[number, emotion]) for number in texts)]
                for emotion, mean in means.items()
            ],
        ),
    ]
    for number in texts:
        if number in parts:
            likeliest = sorted(means, key=lambda emotion: -(scores[number, emotion] or 0))
            shown = [emotion for emotion in means if emotion in likeliest[:EMOTIONS_EXPLAINED]]
            by_word = {word: [part[name] for name in shown] for word, part in parts[number].items()}
            blocks.append(aligned([f"parts of text {number}", *shown], _parts(by_word)))
        else:
            blocks.append(f"Text {number} has no word that this method knows, and so no scores.")
    return "\n\n".join(blocks)


def _parts(parts: dict[str, list[float]]) -> list[list[object]]:
    def total(words: list[str]) -> list[float]:
        return [
            round(sum(column), 3) for column in zip(*map(parts.__getitem__, words), strict=True)
        ]

    constants = [word for word in parts if word in ("(intercept)", "(floor at zero)")]
    words = sorted(
        set(parts) - set(constants), key=lambda word: (min(parts[word]) - max(parts[word]), word)
    )
    rows: list[list[object]] = [[word, *total([word])] for word in words[:WORDS_EXPLAINED]]
    if rest := words[WORDS_EXPLAINED:]:
        rows.append([f"({len(rest)} more)", *total(rest)])
    return [
        *rows,
        *([word, *total([word])] for word in constants),
        ["= score", *total(list(parts))],
    ]


def telling_words(result: Rows) -> str:
    by_emotion = groupby(result.rows, key=lambda row: row[0])
    rows = [[emotion, ", ".join(row[1] for row in words)] for emotion, words in by_emotion]
    return aligned(["emotion", "most telling words"], rows)


def trend(result: Rows) -> str:
    shares = result.columns.index("documents") + 1
    rows = [[*row[:shares], *(with_bar(share, 6) for share in row[shares:])] for row in result.rows]
    return aligned(result.columns, rows)


def one_row(result: Rows) -> str:
    rows = [
        [name, as_text(value)]
        for name, value in zip(result.columns, result.rows[0], strict=True)
        if value is not None
    ]
    return "\n".join(f"{name.replace('_', ' '):<20}{value}" for name, value in rows)
