"""Shows notes, and on a terminal the current step, on stderr."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from emosql.printable import printable_lines

if TYPE_CHECKING:
    from rich.status import Status


class _Messages(logging.Handler):
    spinner: "Status | None" = None

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno != logging.INFO:
            self.stop_spinner()
            print(record.getMessage(), file=sys.stderr)
        elif sys.stderr.isatty():
            from rich.console import Console
            from rich.text import Text

            self.spinner = self.spinner or Console(stderr=True).status("")
            self.spinner.update(Text(record.getMessage()))
            self.spinner.start()

    def stop_spinner(self) -> None:
        if self.spinner:
            self.spinner.stop()


_messages = _Messages()


@contextmanager
def messages_shown() -> Iterator[None]:
    logger = logging.getLogger("emosql")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.addHandler(_messages)
    try:
        yield
    finally:
        _messages.stop_spinner()


def show_statements(asked: bool) -> None:
    if asked:
        logging.getLogger("emosql.sql").setLevel(logging.DEBUG)


def stop_spinner() -> None:
    _messages.stop_spinner()


def say(text: str = "") -> None:
    """Prints a result."""
    stop_spinner()
    print(printable_lines(text), flush=True)
