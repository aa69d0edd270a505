"""The commands that score text."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from emosql.cli import displays
from emosql.cli import options as o
from emosql.cli.explanations import explanation
from emosql.cli.printing import Rows, show
from emosql.messages import note

ROWS_SHOWN_AFTER_SAVING = 20


def predict(
    files: Annotated[
        list[str] | None,
        Argument(help="Tables; .txt files, a document each; or - for a document a line."),
    ] = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Write csv, parquet, jsonl or xlsx."),
    ] = None,
    save: Annotated[
        str | None, Option(metavar="NAME", help="Store the rows in the view predictions.")
    ] = None,
    append: Annotated[
        bool, Option("--append", help="Add to that series, replacing only the same ids.")
    ] = False,
    readers: o.Readers = None,
    ranges: Annotated[bool, Option("--ranges", help="Add each emotion's 80% range.")] = False,
    method: o.Method = None,
    idf: o.Idf = "training",
    lines: Annotated[bool, Option("--lines", help="Each line of the files is a document.")] = False,
    text: o.Text = None,
    id: o.Id = None,
    date: o.Date = None,
    keep: Annotated[
        list[str] | None,
        Option(
            metavar="COL", help="Carry this column along; repeatable.", rich_help_panel=o.COLUMNS
        ),
    ] = None,
    from_name: o.FromName = None,
    query: o.Query = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    no_header: o.NoHeader = False,
    date_order: o.DateOrder = None,
    time_zone: o.TimeZone = None,
    format: o.Format = "table",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
    spark: o.Spark = None,
) -> None:
    """Predict how readers will react to each document."""
    database, keywords = o.opened(locals())
    result = database.predict(files or [], with_text=format == "table" and not output, **keywords)
    if save:
        note(f"Saved in the view predictions, under the name {save}.")
    if save and isinstance(result, Rows) and len(result.rows) > ROWS_SHOWN_AFTER_SAVING:
        note(f"The first {ROWS_SHOWN_AFTER_SAVING} of {len(result.rows):,} rows:")
        result = Rows(result.columns, result.rows[:ROWS_SHOWN_AFTER_SAVING])
    if result is not None:
        show(result, displays.predictions)


def explain(
    texts: Annotated[list[str], Argument(help="Several stand side by side, to compare drafts.")],
    readers: Annotated[
        list[str] | None,
        Option(metavar="VALUE", help="For this audience; several stand side by side."),
    ] = None,
    similar: Annotated[
        int | None, Option(metavar="N", min=1, help="List the voted documents most like each text.")
    ] = None,
    method: o.Method = None,
    format: o.Format = "table",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
) -> None:
    """Show a text's predicted emotions, and the words that made them."""
    database, _ = o.opened(locals())
    explained = partial(database.explain, texts, method=method, readers=readers)
    with database:
        alike = explained(similar=similar) if similar else None
        # CSV and JSON hold one table.
        scores = explained() if format == "table" or not similar else None
    if scores:
        show(scores, explanation)
    if alike:
        show(alike, displays.similar_documents)
