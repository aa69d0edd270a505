"""The two jobs, as the driver runs them. Nothing larger than the dictionary comes back to it."""

import os
import re
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from emosql.engine.scope import Scope
from emosql.engine.statements import identifier, items
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.model import scoring
from emosql.model.learning import learn
from emosql.model.methods import Method
from emosql.public import views
from emosql.reading import formats
from emosql.reading.local_file import STDIN
from emosql.reading.roles import Request
from emosql.reading.source import Inputs
from emosql.spark.engine import Spark, running
from emosql.spark.executors import FILE, ROW, Task, path_of
from emosql.store import other_columns
from emosql.store.database import TABLES, Store
from emosql.store.files import PathLike
from emosql.store.settings import Settings
from emosql.text import tokenizing
from emosql.update import loading
from emosql.update.account import Account, account

SAMPLE_ROWS = 500


def load(
    store: Store, master: object, settings: Settings, inputs: Inputs, request: Request
) -> Account:
    if not store.is_new:
        raise EmosqlError(
            f"{store.path} exists, and a Spark load cannot add to a database. "
            "Load all of the input into a new --db."
        )
    paths = _paths(inputs)
    with running(master) as spark:
        frame, files = _parquet(spark, paths)
        task = Task(
            replace(inputs, files=()), request, settings.tokenizer, settings.emotions, files
        )
        settings = _settled(store, settings, task, frame)
        task = replace(task, tokenizer=settings.tokenizer, emotions=settings.emotions)
        with store.transaction():
            store.start(settings)
            scope = Scope(spark, settings.emotions, values=store.scope.values)
            return _learn(store, scope.bind(input_rows=_tokenized(spark, frame, task)))


def predict(
    store: Store,
    master: object,
    inputs: Inputs,
    request: Request,
    method: Method,
    idf: str,
    output: PathLike | None,
) -> None:
    if not output or Path(output).exists():
        raise EmosqlError(
            "predict --spark writes a folder of Parquet files. Name a new one with -o."
        )
    paths = _paths(inputs)
    with running(master) as spark:
        frame, files = _parquet(spark, paths)
        columns = frame.columns[:-2]
        request.roles["text"].positions(columns, paths[0])  # fails here, not on each executor
        kept = [columns[at] for at in request.roles["keep"].positions(columns, paths[0])]
        task = Task(replace(inputs, files=()), request, store.settings.tokenizer, (), files, kept)
        rows = _tokenized(spark, frame, task)

        progress("Scoring on Spark")
        scope = Scope(spark, store.settings.emotions, values=store.scope.values)
        for name in ("model", "summary"):
            table = spark.session.createDataFrame(store.engine.arrow(f"from {TABLES[name]}"))
            scope = scope.bind(**{name: spark.view(name, table)})
        scope = scope.bind(cells=rows, input_rows=rows)
        scope = _with_counts(scope.bind(texts=scope.relation("numbered_rows")), "texts")
        model = f"(select word as word_id, * exclude (word_id) from {scope.relation('model')})"
        scope = scoring.with_method(scope.bind(model=model), method, idf)
        names = other_columns.free_names(kept, scope.columns("prediction_rows"))
        carried = items(f"other_{n} as {identifier(name)}" for n, name in enumerate(names))
        result = spark.frame(scope.given(kept_columns=carried).select("prediction_rows"))
        result.write.parquet(_address(os.fspath(output)))


def _address(path: str) -> str:
    return path if "://" in path else f"file://{Path(path).absolute()}"


def _paths(inputs: Inputs) -> list[str]:
    named = [os.fspath(item) for item in inputs.files if isinstance(item, str | os.PathLike)]
    if not named or len(named) < len(inputs.files) or STDIN in named or inputs.lines:
        raise EmosqlError("--spark reads Parquet files or folders. Name some.")
    paths = [path for name in named for path in ([name] if "://" in name else formats.paths(name))]
    for path in paths:
        if Path(path).suffix.lower() in (
            ".csv",
            ".tsv",
            ".txt",
            ".gz",
            *formats.JSON,
            *formats.WORKBOOKS,
        ):
            raise EmosqlError(f"--spark reads only Parquet, and {path} is not. Convert it first.")
    return paths


def _parquet(spark: Spark, paths: list[str]) -> tuple[Any, dict[str, tuple[int, int]]]:
    """The rows, each with its file and its number there, and the `files` of a task."""
    # Spark takes each path for a glob; the local ones have been expanded already.
    patterns = [
        path if "://" in path else re.sub(r"[][{}*?\\]", r"\\\g<0>", _address(path))
        for path in paths
    ]
    frame = spark.session.read.option("mergeSchema", True).parquet(*patterns)
    given = {path_of(Path(path).absolute().as_uri()): number for number, path in enumerate(paths)}
    files = sorted(map(path_of, frame.inputFiles()), key=lambda file: (given.get(file, 0), file))
    located = frame.selectExpr(
        "*", f"_metadata.file_path as {FILE}", f"_metadata.row_index + 1 as {ROW}"
    )
    sizes = {path_of(file): rows for file, rows in located.groupBy(FILE).count().collect()}
    offsets = accumulate((sizes.get(file, 0) for file in files), initial=0)
    return located, dict(zip(files, enumerate(offsets), strict=False))


def _settled(store: Store, settings: Settings, task: Task, frame: Any) -> Settings:
    """Checks the columns on a few rows, which also settle `auto` and the labels."""
    file = next(iter(task.files))
    sample = frame.limit(SAMPLE_ROWS)
    if label := task.request.roles.get("label"):
        [at] = label.positions(frame.columns, file)
        sample = sample.union(frame.dropDuplicates([frame.columns[at]]).limit(SAMPLE_ROWS))
    rows = sample.toArrow()
    if not rows.num_rows:
        raise EmosqlError("The input has no rows.")
    scope = task.read(store.engine, rows, path_of(rows[FILE][0].as_py())).scope
    tokenizer = tokenizing.settled(scope.bind(texts=scope.relation("cells")), settings.tokenizer)
    return replace(
        settings, emotions=list(scope.emotions), tokenizer=tokenizer, holds_documents=False
    )


def _tokenized(spark: Spark, frame: Any, task: Task) -> str:
    progress("Reading and tokenizing on the executors")
    schema = spark.session.createDataFrame([], task.schema).schema
    for number, name in enumerate(task.kept):
        schema = schema.add(f"other_{number}", frame.schema[name].dataType)
    return spark.kept("tokenized", frame.mapInArrow(lambda batches: task(batches), schema))


def _with_counts(scope: Scope[Spark], documents: str) -> Scope[Spark]:
    """A word stands in for its id: numbering the vocabulary would cost two shuffles of `counts`."""
    spark = scope.engine
    rows = spark.frame(f"select doc, terms from {scope.relation(documents)} as documents")
    return scope.bind(
        counts=spark.view("counts", rows.selectExpr("doc", "inline(terms)"))
    ).snapshot("lengths")


def _learn(store: Store, scope: Scope[Spark]) -> Account:
    rows = scope.relation("input_rows")
    scope = scope.bind(fingerprints=rows)
    scope = scope.bind(ids=rows if store.settings.layout.id else scope.relation("hashed_ids"))
    documents = scope.engine.table(
        "documents",
        "select 'added' as change, row_id as doc, shared_by_files, input_rows.* "
        f"from {rows} as input_rows inner join {scope.relation('latest')} as latest using (row_id)",
    )
    scope = _with_counts(scope.bind(voted=documents, changes=documents), "voted").snapshot(
        "training"
    )
    words = f"(select distinct word_id, word_id as word from {scope.relation('counts')})"
    learned = learn(scope.bind(vocabulary=words), store.settings.tokenizer.pairs)

    engine = store.engine
    with scope.engine.described("model"):
        model, summary = (
            scope.engine.frame(f"select * from {learned.relation(name)} as result").toArrow()
            for name in ("model", "summary")
        )
    with engine.registered(model) as model, engine.registered(summary) as summary:
        numbered = (
            f"(select * replace (cast(row_number() over () as integer) as word_id) from {model})"
        )
        loading.store_model(store, store.scope.bind(model=numbered, summary=summary))
    engine.append(TABLES["vocabulary"], f"select word_id, word from {TABLES['model']}")
    views.refresh(store)
    return account(store, scope, scope.value("count(*)", "input_rows"))
