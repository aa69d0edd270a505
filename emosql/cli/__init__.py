"""The command line. Each command imports DuckDB only when it runs, so that --help is quick."""

import io
import sys
from typing import Any

import typer

from emosql.cli import demo, learn, score, share
from emosql.cli.terminal import messages_shown
from emosql.errors import EmosqlError

app = typer.Typer(
    help="Learn a word-emotion dictionary from readers' votes, and predict how they will react.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

GROUPS: dict[str, list[Any]] = {
    "Start": [demo.demo],
    "Learn": [learn.load, learn.remove, learn.build],
    "Predict and understand": [
        score.predict,
        score.explain,
        score.words,
        score.evaluate,
        score.trend,
    ],
    "Share and inspect": [share.report, share.publish, share.export, share.query, share.info],
}
for group, commands in GROUPS.items():
    for command in commands:
        app.command(rich_help_panel=group)(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with messages_shown():
            app()
    except EmosqlError as error:
        sys.exit(str(error))
