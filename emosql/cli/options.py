"""The options that several commands take, and the way from them to the API."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from emosql.cli.terminal import show_statements
from emosql.model.methods import METHODS

if TYPE_CHECKING:
    from emosql.api import Database


def _in(panel: str, help: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return Option(
        *names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False, **more
    )


COLUMNS, READING, TOKENS, MACHINE = "Columns", "Reading", "Tokenizer", "Database and machine"

Db = Annotated[
    str,
    Option(envvar="EMOSQL_DB", metavar="PATH", help="The database file.", rich_help_panel=MACHINE),
]
DEFAULT_DB = "emosql.duckdb"
MemoryLimit = Annotated[str | None, _in(MACHINE, "As in 2GB. Work beyond it goes to disk.", "SIZE")]
Threads = Annotated[int | None, _in(MACHINE, "Default: one per core.", "N", min=1)]
Spark = Annotated[str | None, _in(MACHINE, "Run on this Spark master, from Parquet.", "MASTER")]
Verbose = Annotated[
    bool,
    _in(
        MACHINE, "Show each statement, with its time.", None, "--verbose", callback=show_statements
    ),
]
FormatName = Literal["table", "csv", "json"]
Format = Annotated[FormatName, Option(help="How to print rows.")]

Files = Annotated[
    list[str] | None,
    Argument(
        help="CSV, TSV, xlsx, JSON or Parquet files, globs, or - for stdin.", show_default=False
    ),
]
Query = Annotated[str | None, _in(READING, "Take the rows of this SQL query.", "SQL")]
Encoding = Annotated[str | None, _in(READING, "If not UTF-8: cp949, gb18030, utf-16, ...", "NAME")]
Sheet = Annotated[str | None, _in(READING, "The sheet of a workbook.", "NAME")]
NoHeader = Annotated[bool, _in(READING, "The columns are 1, 2, ...", None, "--no-header")]
DateOrder = Annotated[str | None, _in(READING, "Settles 03/04/21: dmy, mdy or ymd.", "ORDER")]
TimeZone = Annotated[
    str | None, _in(READING, "Of times with no offset, as in Asia/Kolkata.", "NAME")
]
Decimal = Annotated[
    str | None, _in(READING, "The decimal mark, . or , which settles 1.203.", "MARK")
]

Text = Annotated[list[str] | None, _in(COLUMNS, "The text; repeat to join several.", "COL")]
Emotions = Annotated[str | None, _in(COLUMNS, "Vote counts: column or name=column.", "A,B,C")]
Label = Annotated[str | None, _in(COLUMNS, "One label a row, in place of --emotions.", "COL")]
Id = Annotated[str | None, _in(COLUMNS, "What identifies a document.", "COL")]
Date = Annotated[str | None, _in(COLUMNS, "When it was published.", "COL")]
FromName = Annotated[
    str | None, _in(COLUMNS, "Named groups in file names become columns.", "REGEX")
]

Tokenizer = Annotated[
    str | None, _in(TOKENS, "auto, words, whitespace, ngrams, jieba, rjieba or kiwi.", "NAME")
]
Stem = Annotated[str | None, _in(TOKENS, "Snowball stems, as in english; or none.", "LANG")]
UserDict = Annotated[
    str | None, _in(TOKENS, "Words for jieba, rjieba or kiwi to keep whole.", "FILE")
]
Pairs = Annotated[bool | None, _in(TOKENS, "Let refined also weigh adjacent word pairs.")]

METHOD_NAMES = ", ".join(METHODS)
Method = Annotated[str | None, Option(metavar="NAME", help=f"{METHOD_NAMES}.", show_default=False)]
Idf = Annotated[
    str, Option(metavar="FROM", help="For tfidf: the idf of training, or of this batch.")
]
Amplify = Annotated[float | None, Option(metavar="N", help="The exponent of tfidf; at first 1.")]
MinVotes = Annotated[
    float | None, Option(metavar="N", help="Learn only from documents with this many votes.")
]
Where = Annotated[str | None, Option(metavar="SQL", help="A condition on the documents' columns.")]
Match = Annotated[
    list[str] | None,
    Option(metavar="WORDS", help='Documents with all these words; repeat for "or".'),
]
By = Annotated[str | None, Option(metavar="COL", help="Slice by this column.")]
Lexicon = Annotated[
    list[str] | None,
    Option(metavar="NAME|FILE", help="Start from english, or a file; repeatable. none drops them."),
]
Audience = Annotated[
    str | None, _in(COLUMNS, "Whose readers voted: each gets its own weights.", "COL")
]
Readers = Annotated[str | None, Option(metavar="VALUE", help="For this audience.")]
Plot = Annotated[str | None, Option(metavar="FILE", help="Draw it, as PNG, SVG or HTML.")]


def opened(options: dict[str, Any]) -> "tuple[Database[Any], dict[str, Any]]":
    """Divides a command's `locals()` into the database, and the keywords of its verb."""
    from emosql.api import Database
    from emosql.cli.printing import printer
    from emosql.store.connecting import Resources

    keywords = dict(options)
    resources = Resources(keywords.pop("memory_limit", None), keywords.pop("threads", None))
    printing = printer(keywords.pop("format", "table"))
    for used in ("files", "verbose"):
        keywords.pop(used, None)
    return Database(keywords.pop("db"), printing, resources), keywords
