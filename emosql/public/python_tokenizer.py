"""Lets stored macros reach a tokenizer that needs Python, or say that they cannot."""

from typing import Any

from emosql.engine.statements import identifier, literal
from emosql.store.database import Store
from emosql.text.segmenters import segmenter


def register(store: Store) -> None:
    """Lets this connection's macros use a Python tokenizer. It works on a read-only file too."""
    tokenizer, stamp = store.settings.tokenizer, store.settings.stamp
    if not tokenizer.needs_python or store.tokenizes_for == stamp:
        return

    def segment(parts: Any) -> Any:
        import pyarrow

        return pyarrow.array(segmenter(tokenizer)("\n".join(parts.to_pylist())).split("\n"))

    function = f"_emosql_python_{stamp}_{id(store)}"  # connections to one file share functions
    connection: Any = store.engine.connection
    connection.create_function(function, segment, ["VARCHAR"], "VARCHAR", type="arrow")
    store.engine.run(f"create temp macro {macro_name(stamp)}(part) as {function}(part)")
    store.tokenizes_for = stamp


def macro_name(stamp: str) -> str:
    return f"_emosql_segment_{stamp}"


def store_refusal(store: Store, earlier_stamp: str) -> None:
    """A macro cannot name a missing Python function. A temporary macro hides this one instead."""
    tokenizer = store.settings.tokenizer
    catalog = identifier(store.engine.rows("select current_database()")[0][0])
    store.engine.run(f"drop macro if exists {catalog}.main.{macro_name(earlier_stamp)}")
    if tokenizer.needs_python:
        refusal = (
            f"This database's tokenizer, {tokenizer}, needs Python. Use emosql query or "
            "emosql.connect(), give words to predict_words, or change to a SQL tokenizer: "
            f"emosql build {'--stem none' if tokenizer.stem else '--tokenizer ngrams'}"
        )
        store.engine.run(
            f"create macro main.{macro_name(store.settings.stamp)}(part) as "
            f"cast(error({literal(refusal)}) as varchar)"
        )
