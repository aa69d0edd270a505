"""The whole job, on a sample that comes with emosql."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from emosql.cli import displays
from emosql.cli import options as o
from emosql.cli.explanations import explanation
from emosql.cli.printing import show
from emosql.cli.terminal import say
from emosql.errors import EmosqlError

SAMPLE = Path(__file__).parents[1] / "assets" / "made_up_headlines.csv"
DRAFTS = ("Volunteers rescue puppy from flood", "Council hid flood warning, audit finds")


def demo(
    db: Annotated[str, Option(metavar="PATH", help="A file of its own.")] = "emosql-demo.duckdb",
    verbose: o.Verbose = False,
) -> None:
    """Run the whole job on a small made-up sample."""
    database, _ = o.opened(locals())
    foreign = f"select 1 from documents where not ends_with(source_file, '{SAMPLE.name}') limit 1"
    if database.path.exists() and database.query(foreign).rows:
        raise EmosqlError(f"{db} holds other documents. Give the demo a new file, with --db.")

    say("1. Learning from a sample. Its headlines and votes are made up.\n")
    account = database.load(SAMPLE, id="id", emotions="angry,sad,touched,amused,afraid")
    say(displays.account(account))
    say("\n2. Each emotion's words\n")
    show(database.words(top=7), displays.telling_words)
    say("\n3. How would readers react to two new headlines?\n")
    show(database.explain(DRAFTS), explanation)
    say("\n4. How readers felt about the flood, week by week\n")
    show(database.trend(match="flood", every="week"), displays.trend)
    flag = f"--db {shlex.quote(db)}"
    say(f"""
Try next:
  emosql explain "Bank boss took bribes" {flag}
  emosql query "from dictionary_wide order by angry desc limit 5" {flag}
  emosql report -o emosql-demo.html {flag}
  emosql load YOURS.csv --text title --emotions angry,sad,happy --id id --date date""")
