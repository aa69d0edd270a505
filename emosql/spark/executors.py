"""What runs on the executors: the reader and the tokenizers, on a DuckDB in the process.

Spark's own regexes and lower-casing would give other words.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote, urlparse

import duckdb
import pyarrow.compute

from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.engine.statements import items
from emosql.reading import Batch, read
from emosql.reading.roles import Request
from emosql.reading.source import Inputs, PartOfFile
from emosql.store.settings import Tokenizer
from emosql.text import tokenizing
from emosql.update import offers

FILE, ROW = "_emosql_file", "_emosql_row"


def path_of(uri: str) -> str:
    """Spark spells one file's address in several ways."""
    address = urlparse(uri)
    return unquote(address.path if address.scheme == "file" else uri)


@dataclass(frozen=True)
class Task:
    """Turns batches of input rows into the same rows, read and with their word counts."""

    inputs: Inputs
    request: Request
    tokenizer: Tokenizer
    emotions: Sequence[str]  # none when there are no votes to read
    files: Mapping[str, tuple[int, int]]  # each file's number, and how many rows come before it
    kept: Sequence[str] = ()

    @property
    def schema(self) -> str:
        votes = "".join(f", votes_{number + 1} double" for number in range(len(self.emotions)))
        return (
            "file_id int, row_id bigint, id string, text_hash bigint, published_at bigint, "
            "fingerprint string, words int, words_hash bigint, "
            f"terms array<struct<word_id: string, is_pair: boolean, n: int>>{votes}"
        )

    def __call__(self, batches: Iterator[Any]) -> Iterator[Any]:
        with duckdb.connect(config={"threads": 1}) as connection:
            engine = DuckDB(connection)
            for rows in batches:
                for file in rows[FILE].unique():
                    with engine.scratch():
                        part = rows.filter(pyarrow.compute.equal(rows[FILE], file))
                        yield from self._tokenized(engine, part, path_of(file.as_py())).to_batches()

    def read(self, engine: DuckDB, rows: Any, file: str) -> Batch:
        table = pyarrow.table(rows)
        part = PartOfFile(file, table.drop_columns([FILE, ROW]), table[ROW].to_pylist())
        scope = Scope(engine).for_emotions(self.emotions)
        return read(scope, replace(self.inputs, files=[part]), self.request)

    def _tokenized(self, engine: DuckDB, rows: Any, file: str) -> Any:
        batch = self.read(engine, rows, file)
        texts = (
            f"(select cast(row_id as integer) as doc, * from {batch.scope.relation('input_rows')})"
        )
        scope = batch.scope.bind(
            texts=texts, vocabulary="(select 0 as word_id, '' as word limit 0)"
        )
        scope = tokenizing.find_terms(scope, self.tokenizer).snapshot("new_words")
        scope = tokenizing.count_terms(scope.bind(vocabulary=scope.relation("new_words")))
        fingerprints = (
            offers.fingerprinting(batch).relation("fingerprints")
            if self.emotions
            else "(select 0 as row_id, '' as fingerprint limit 0)"
        )
        votes = items(f"votes_{number + 1}" for number in range(len(self.emotions)))
        scope = scope.bind(fingerprints=fingerprints).given(vote_columns=votes)
        table = pyarrow.table(engine.arrow(scope.select("document_terms")))
        file_id, offset = self.files[file]
        table = table.add_column(0, "row_id", pyarrow.compute.add(rows[ROW], offset))
        table = table.add_column(0, "file_id", pyarrow.array([file_id] * len(rows), "int32"))
        for number, name in enumerate(self.kept):
            table = table.append_column(f"other_{number}", rows[name])
        return table
