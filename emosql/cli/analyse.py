"""The commands that ask what the documents and the dictionary say."""

from typing import Annotated, Literal

from typer import Argument, Option

from emosql.cli import displays
from emosql.cli import options as o
from emosql.cli.printing import show
from emosql.cli.terminal import say
from emosql.errors import EmosqlError


def words(
    words: Annotated[list[str] | None, Argument(help="Words or phrases to look up.")] = None,
    emotion: Annotated[str | None, Option(metavar="NAME", help="List only this one's.")] = None,
    top: Annotated[int, Option(metavar="N", min=1, help="How many to list for each.")] = 10,
    where: Annotated[
        str | None,
        Option(metavar="SQL", help="A condition on documents, or on dictionary_wide."),
    ] = None,
    readers: o.Readers = None,
    by: Annotated[
        str | None, Option(metavar="COL", help="List the words on which its groups differ most.")
    ] = None,
    method: o.Method = None,
    format: o.Format = "table",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
) -> None:
    """Look words up, or list each emotion's most telling ones."""
    database, keywords = o.opened(locals())
    result = database.words(*keywords.pop("words") or (), **keywords)
    if by and not words:
        show(result, displays.dividing_words)
    else:
        show(
            result,
            None if by else displays.looked_up if words or emotion else displays.telling_words,
        )


def evaluate(
    files: o.Files = None,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this method; repeatable.")
    ] = None,
    idf: o.Idf = "training",
    by: o.By = None,
    on_training: Annotated[
        bool, Option("--on-training", help="Score the documents that it learned from.")
    ] = False,
    since: Annotated[
        str | None,
        Option(metavar="DATE", help="Learn from what came before, and test on the rest."),
    ] = None,
    every: Annotated[
        Literal["day", "week", "month"] | None, Option(help="A row per period.")
    ] = None,
    table: Annotated[
        Literal["summary", "emotions", "confusion", "tests"] | None,
        Option("--show", help="Which table to print; tests is the sweep's."),
    ] = None,
    save: Annotated[
        str | None, Option(metavar="NAME", help="Store the summary in the view evaluations.")
    ] = None,
    sweep: Annotated[
        bool, Option("--sweep", help="Vary the training size, and test pruning against chance.")
    ] = False,
    seed: Annotated[int, Option(metavar="N", help="For the sweep's shuffle.")] = 0,
    plot: o.Plot = None,
    text: o.Text = None,
    emotions: o.Emotions = None,
    label: o.Label = None,
    from_name: o.FromName = None,
    query: o.Query = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    no_header: o.NoHeader = False,
    decimal: o.Decimal = None,
    format: o.Format = "table",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Measure each method against the baseline.

    With no file, it holds out the latest fifth of the stored documents, or cross-validates.
    """
    database, keywords = o.opened(locals())
    for name in ("table", "sweep", "seed", "plot"):
        del keywords[name]
    if not sweep:
        if table == "tests":
            raise EmosqlError("--show tests goes with --sweep.")
        return show(database.evaluate(files or [], show=table or "summary", plot=plot, **keywords))
    names = ("method", "by", "on_training", "save", "from_name", "since", "every")
    unswept = [keywords.pop(name) for name in names]
    if any(unswept) or keywords.pop("idf") != "training" or table in ("emotions", "confusion"):
        raise EmosqlError("--sweep takes test files, --seed, --plot and --show summary or tests.")
    result = database.sweep(files or [], seed=seed, plot=plot, **keywords)
    show(result.tests if table == "tests" else result.summary)
    if format == "table" and not table:
        say()
        show(result.tests)
    return None


def trend(
    match: o.Match = None,
    where: o.Where = None,
    by: o.By = None,
    every: Annotated[Literal["day", "week", "month"], Option(help="The period.")] = "day",
    emotion: Annotated[
        str | None, Option(metavar="NAME", help="Only this one; a line per --by group.")
    ] = None,
    stories: Annotated[
        int | None, Option(metavar="N", min=1, help="List the documents that drove each period.")
    ] = None,
    plot: o.Plot = None,
    format: o.Format = "table",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Follow the emotions over time, voted and predicted."""
    database, keywords = o.opened(locals())
    show(database.trend(**keywords), displays.stories if stories else displays.trend)
