"""The commands that change what the dictionary is learned from."""

import json
from typing import Annotated

from typer import Argument, Option

from emosql.cli import displays
from emosql.cli import options as o
from emosql.cli.terminal import say
from emosql.errors import counted


def load(
    files: o.Files = None,
    text: o.Text = None,
    emotions: o.Emotions = None,
    label: o.Label = None,
    id: o.Id = None,
    date: o.Date = None,
    from_name: o.FromName = None,
    force: Annotated[
        bool, Option("--force", help="Load even what would replace or double many documents.")
    ] = False,
    min_votes: o.MinVotes = None,
    amplify: o.Amplify = None,
    query: o.Query = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    no_header: o.NoHeader = False,
    date_order: o.DateOrder = None,
    time_zone: o.TimeZone = None,
    decimal: o.Decimal = None,
    tokenizer: o.Tokenizer = None,
    stem: o.Stem = None,
    user_dict: o.UserDict = None,
    pairs: o.Pairs = None,
    lexicon: o.Lexicon = None,
    audience: o.Audience = None,
    format: o.Format = "table",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
    spark: o.Spark = None,
) -> None:
    """Add or update documents, and refresh the dictionaries.

    The database remembers the columns and the tokenizer, so the next load needs only the file.
    With no file, --lexicon english makes a database that scores with no votes.
    """
    database, keywords = o.opened(locals())
    account = database.load(files or [], **keywords)
    counts = vars(account)
    if format == "json":
        say(json.dumps([counts]))
    elif format == "csv":
        say(",".join(counts) + "\n" + ",".join(map(str, counts.values())))
    else:
        say(displays.account(account))


def remove(
    ids: Annotated[list[str] | None, Argument(help="The documents' ids.")] = None,
    where: o.Where = None,
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Take documents out, by id or --where."""
    database, _ = o.opened(locals())
    say(f"Removed {counted(database.remove(ids or [], where=where), 'document')}.")


def build(
    method: Annotated[
        str | None, Option(metavar="NAME", help=f"The default method: {o.METHOD_NAMES}.")
    ] = None,
    amplify: o.Amplify = None,
    min_votes: o.MinVotes = None,
    tokenizer: o.Tokenizer = None,
    stem: o.Stem = None,
    user_dict: o.UserDict = None,
    pairs: o.Pairs = None,
    lexicon: o.Lexicon = None,
    audience: o.Audience = None,
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Change settings, and rebuild from the stored text."""
    database, keywords = o.opened(locals())
    database.build(**keywords)
    say(displays.one_row(database.info()))
