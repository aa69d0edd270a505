"""What a database remembers beside its documents, and the limits on it."""

import json
import math
import unicodedata
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from emosql.errors import EmosqlError, quoted

SQL_TOKENIZERS = ("words", "whitespace", "ngrams")
PYTHON_TOKENIZERS = ("jieba", "rjieba", "kiwi")
TOKENIZERS = ("auto", *SQL_TOKENIZERS, *PYTHON_TOKENIZERS)

MOST_EMOTIONS = 64
MOST_DOCUMENT_MB = 10
MOST_DOCUMENT_BYTES = MOST_DOCUMENT_MB * 2**20
MOST_VOTES = 1e15  # doubles count exactly up to here
MOST_AMPLIFY = 10  # beyond it a long document's weights would underflow

# These stand beside the column per emotion in some view or output.
FIXED_COLUMNS = frozenset({
    "id", "text", "published_at", "source_file", "word", "doc_freq", "dominant", "distinctive",
    "coverage", "name", "method", "saved_at", "series", "period", "slice", "documents",
})  # fmt: skip


def name_key(name: str) -> str:
    """Names that people would take for the same have the same key."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("_", " ").replace("\ufeff", "")
    return " ".join(plain.split())


@dataclass(frozen=True)
class Tokenizer:
    name: str = "auto"
    stem: str | None = None
    user_dict: str = ""  # the file's content, so that the database needs no file beside it
    pairs: bool = False
    version: str | None = field(default=None, compare=False)
    is_automatic: bool = field(default=False, compare=False)  # each load then chooses it again

    @property
    def needs_python(self) -> bool:
        return self.name in PYTHON_TOKENIZERS or self.stem is not None

    @property
    def stores_segments(self) -> bool:
        """Kiwi is slow to start and to run, and Korean's runs come again. Chinese clauses do not."""
        return self.name == "kiwi"

    def __str__(self) -> str:
        stem = f" --stem {self.stem}" if self.stem else ""
        return self.name + stem + " --user-dict" * bool(self.user_dict) + " --pairs" * self.pairs


@dataclass(frozen=True)
class Layout:
    """Which of the input's columns hold what. `votes` has a column per emotion, in their order."""

    text: list[str] = field(default_factory=lambda: ["text"])
    votes: list[str] = field(default_factory=list)
    label: str | None = None
    id: str | None = None
    date: str | None = None
    from_name: str | None = None
    no_header: bool = False


@dataclass(frozen=True)
class OtherColumn:
    """An input column with no role. It is stored as text, and the views cast it to `type`."""

    name: str
    type: str | None = None  # None until it has had a value
    in_documents: bool = False
    in_predictions: bool = False
    saved_type: str | None = None  # in `predictions`, which must not retype `documents`
    stays_text: bool = False  # its source said that it is text, whatever the values


@dataclass(frozen=True)
class Lexicon:
    """A word list that `refined` starts from. The database keeps a copy of its entries."""

    name: str
    categories: list[str]
    named: int = 0  # how many of the first categories have a meaning; the rest are a vector's
    digest: str = ""
    is_shares: bool = False  # it names emotions and has no negative value, so it can score alone
    # Only our own have these.
    intercepts: list[float] = field(default_factory=list)
    means: list[float] = field(default_factory=list)
    tokenizer: Tokenizer | None = None

    @property
    def emotions(self) -> list[str]:
        return self.categories[: self.named]

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self:
        fields["tokenizer"] = fields["tokenizer"] and Tokenizer(**fields["tokenizer"])
        return cls(**fields)


@dataclass(frozen=True)
class Settings:
    emotions: list[str] = field(default_factory=list)
    tokenizer: Tokenizer = Tokenizer()
    layout: Layout = field(default_factory=Layout)
    others: list[OtherColumn] = field(default_factory=list)
    method: str = "refined"
    amplify: float = 1.0
    min_votes: float = 0.0
    holds_documents: bool = True
    is_snapshot: bool = False
    stamp: str = ""
    source_marks: list[str] = field(default_factory=list)  # see sources.py
    audience: str | None = None  # one of `others`
    lexicons: list[Lexicon] = field(default_factory=list)
    # With no training document only the method of a lexicon has weights, and so is the default.
    only_method: str | None = None
    rules_version: int = 1
    built_by: str = "emosql 0.1.0"
    # Names that were the user's own tables, views or macros before emosql had a use for them.
    users_names: list[str] = field(default_factory=list)

    @property
    def default_method(self) -> str:
        return self.only_method or self.method

    def first_category(self, lexicon: Lexicon) -> int:
        """The categories of all lexicons are numbered on from 1."""
        earlier = self.lexicons[: self.lexicons.index(lexicon)]
        return 1 + sum(len(each.categories) for each in earlier)

    def __post_init__(self) -> None:
        if not 0 <= self.amplify <= MOST_AMPLIFY:
            raise EmosqlError(f"--amplify must be from 0 to {MOST_AMPLIFY}, not {self.amplify}.")
        if not 0 <= self.min_votes < math.inf:
            raise EmosqlError(f"--min-votes must be 0 or more, not {self.min_votes}.")

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        fields["tokenizer"] = Tokenizer(**fields["tokenizer"])
        fields["layout"] = Layout(**fields["layout"])
        for other in fields["others"]:  # older files had one type for both views
            other.setdefault("saved_type", other["type"] if other["in_predictions"] else None)
            other.setdefault("stays_text", other["type"] == "VARCHAR")  # and did not say why
        fields["others"] = [OtherColumn(**other) for other in fields["others"]]
        fields["lexicons"] = list(map(Lexicon.from_dict, fields.get("lexicons", [])))
        return cls(**fields)


def check_emotions(names: list[str]) -> None:
    if not 2 <= len(names) <= MOST_EMOTIONS:
        raise EmosqlError(
            f"emosql takes from 2 to {MOST_EMOTIONS} emotions, and this load has {len(names)}. "
            "Check --emotions or --label."
        )
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise EmosqlError(f"The emotion {quoted(name)} is named twice. Name each once.")
        if not key or "\0" in name or name.lower() in FIXED_COLUMNS:
            raise EmosqlError(
                f"An emotion cannot be called {quoted(name)}: the views need that column name. "
                "Rename it, with --emotions NEW_NAME=COLUMN or, for a label, in a --query."
            )
