"""Where the stages say what they are doing. The CLI shows both; in Python they are loggers."""

import logging

from emosql.printable import printable_lines


def note(message: str) -> None:
    logging.getLogger("emosql.notes").warning(printable_lines(message))


def progress(message: str) -> None:
    logging.getLogger("emosql.progress").info(printable_lines(message))
