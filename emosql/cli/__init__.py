"""The command line. Each command imports DuckDB only when it runs, so that --help is quick."""

import gc
import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from emosql.cli import analyse, demo, learn, score, share
from emosql.cli.options import Verbose
from emosql.cli.terminal import messages_shown, say
from emosql.errors import EmosqlError
from emosql.version import VERSION


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plain_switches(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plain_switches(super().get_params(ctx))


def _plain_switches(parameters: list[Any]) -> list[Any]:
    """Typer would show <bool> beside each, as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


app = typer.Typer(
    cls=_Group,
    help="Learn a word-emotion dictionary from readers' votes, and predict how they will react.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        import duckdb

        say(f"emosql {VERSION}, DuckDB {duckdb.__version__}")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the versions."),
    ] = False,
    verbose: Verbose = False,
) -> None:
    """Their callbacks do the work."""


GROUPS: dict[str, list[Any]] = {
    "Start": [demo.demo],
    "Learn": [learn.load, learn.remove, learn.build],
    "Predict and understand": [
        score.predict,
        score.explain,
        analyse.words,
        analyse.evaluate,
        analyse.trend,
    ],
    "Share and inspect": [share.report, share.publish, share.export, share.query, share.info],
}
for group, commands in GROUPS.items():
    for command in commands:
        app.command(command.__name__, cls=_Command, rich_help_panel=group)(command)


def main() -> None:
    gc.disable()  # a command is short, and its imports would set the collector off again and again
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Typer takes 3 ms to set up each command, so it is spared those that were not asked for.
    asked = [each for each in app.registered_commands if [each.name] == sys.argv[1:2]]
    app.registered_commands = asked or app.registered_commands
    try:
        with messages_shown():
            app(windows_expand_args=False)  # $ and * belong to a text; the reader expands globs
    except EmosqlError as error:
        sys.exit(str(error))
    finally:
        gc.freeze()  # or Python would look through every object on its way out
