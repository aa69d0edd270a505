"""The commands that take results elsewhere, or look inside the database."""

from typing import Annotated, Literal

from typer import Argument, Option

from emosql.cli import displays
from emosql.cli import options as o
from emosql.cli.printing import Spooled, show
from emosql.messages import note


def report(
    output: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = "report.html",
    match: o.Match = None,
    where: o.Where = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The page's heading.")] = None,
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Write one HTML page about the corpus and its dictionary."""
    database, _ = o.opened(locals())
    database.report(output, match=match, where=where, title=title)
    note(f"Wrote {output}.")


def publish(
    file: Annotated[str | None, Argument(help="The snapshot to write or replace.")] = None,
    parquet: Annotated[
        str | None, Option(metavar="DIR", help="Write each public view there as Parquet.")
    ] = None,
    superset: Annotated[
        str | None, Option(metavar="FILE.zip", help="Write a dashboard for Superset to import.")
    ] = None,
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Swap in a snapshot that BI tools can hold open."""
    database, _ = o.opened(locals())
    database.publish(file, parquet=parquet, superset=superset)
    note(f"Published {' and '.join(filter(None, (file, parquet, superset)))}.")


def export(
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="csv, parquet or xlsx; else stdout."),
    ] = None,
    method: Annotated[
        str | None,
        Option(metavar="NAME", help=f"Whose dictionary, if not rtf's: {o.METHOD_NAMES}; or wide."),
    ] = None,
    to: Annotated[
        Literal["postgres"] | None, Option(help="Write a psql script, with every method.")
    ] = None,
    format: o.Format = "csv",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Write a dictionary to a file, or as a script for PostgreSQL."""
    database, _ = o.opened(locals())
    if to and output:
        database.export_postgres(output)
    elif to:
        script = Spooled()
        database.export_postgres(script.path)
        show(script)
    elif (rows := database.export(output, method=method)) is not None:
        show(rows)


def query(
    sql: Annotated[str, Argument(help="The database is open read-only.")],
    format: o.Format = "table",
    db: o.Db = o.DEFAULT_DB,
    verbose: o.Verbose = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
) -> None:
    """Run SQL, with this database's tokenizer at hand."""
    database, _ = o.opened(locals())
    show(database.query(sql))


def info(format: o.Format = "table", db: o.Db = o.DEFAULT_DB, verbose: o.Verbose = False) -> None:
    """Say what the database holds."""
    database, _ = o.opened(locals())
    show(database.info(), displays.one_row)
