"""What explain shows a person: the texts' scores side by side, then the words that made each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from emosql.cli.displays import with_bar
from emosql.cli.printing import Rows, aligned, as_text, shortened

WORDS_EXPLAINED = 8
EMOTIONS_EXPLAINED = 8


@dataclass
class Draft:
    """One text, for one audience."""

    label: str
    unknown_words: str | None
    by_emotion: dict[str, dict[str, Any]] = field(default_factory=dict)
    parts: dict[str, dict[str, float]] = field(default_factory=dict)


def explanation(result: Rows) -> str:
    records = [dict(zip(result.columns, row, strict=True)) for row in result.rows]
    drafts: dict[str, Draft] = {}
    for row in records:
        label = f"text {row['number']}" + (
            f" for {as_text(row['readers'])}" if row["readers"] else ""
        )
        draft = drafts.setdefault(label, Draft(label, row["unknown_words"]))
        draft.by_emotion[row["emotion"]] = row
        if row["word"] is not None:
            draft.parts.setdefault(row["word"], {})[row["emotion"]] = row["contribution"]
    texts = {row["number"]: row["text"] for row in records}
    blocks = [
        "\n".join(f"{number}: {shortened(text, 100)}" for number, text in texts.items()),
        _scores(list(drafts.values())),
        *map(_words, drafts.values()),
    ]
    return "\n\n".join(blocks)


def _scores(drafts: Sequence[Draft]) -> str:
    def cell(row: dict[str, Any]) -> str:
        spread = "" if row["low"] is None else f" {row['low']:.2f}–{row['high']:.2f}"
        return with_bar(row["probability"]) + spread

    rows = [
        [
            emotion,
            with_bar(first["training_mean"]),
            *(cell(each.by_emotion[emotion]) for each in drafts),
        ]
        for emotion, first in drafts[0].by_emotion.items()
    ]
    lines = [aligned(["emotion", "training mean", *(draft.label for draft in drafts)], rows)]
    if any(row["low"] is not None for draft in drafts for row in draft.by_emotion.values()):
        lines.append("Eight in ten such texts get a share within the range beside the bar.")
    for draft in drafts:
        close = [
            name for name, row in draft.by_emotion.items() if row["differs_from_first"] is False
        ]
        if close:
            where = "every emotion" if len(close) == len(draft.by_emotion) else as_text(close)
            lines.append(
                f"The difference of {draft.label} from text 1 is too small to trust in {where}."
            )
    return "\n".join(lines)


def _words(draft: Draft) -> str:
    if draft.parts:
        likeliest = sorted(
            draft.by_emotion, key=lambda name: -draft.by_emotion[name]["probability"]
        )
        shown = [name for name in draft.by_emotion if name in likeliest[:EMOTIONS_EXPLAINED]]
        by_word = {word: [part[name] for name in shown] for word, part in draft.parts.items()}
        block = aligned([f"parts of {draft.label}", *shown], _parts(by_word))
    else:
        block = f"T{draft.label[1:]} has no word that this method knows, and so no scores."
    if draft.unknown_words:
        block += f"\nUnknown words: {shortened(draft.unknown_words.replace(' ', ', '), 400)}"
    return block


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
