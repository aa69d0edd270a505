"""Learn a word-emotion dictionary from readers' votes, and predict reactions, in SQL."""

from typing import TYPE_CHECKING

from emosql.errors import EmosqlError

if TYPE_CHECKING:
    from emosql.api import Database, Sweep, connect
    from emosql.update.account import Account

__all__ = ["Account", "Database", "EmosqlError", "Sweep", "connect"]


def __getattr__(name: str) -> object:
    """Imports DuckDB on first use, so that --help does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'emosql' has no attribute {name!r}")
    from emosql import api

    return getattr(api, name)
