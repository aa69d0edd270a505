"""The two jobs, as the driver runs them. Nothing larger than the dictionary comes back to it."""

import os
import re
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from emosql.engine.scope import Scope
from emosql.engine.statements import Sql
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.model import predicting, scoring
from emosql.model.learning import LEARNED, learn
from emosql.model.predicting import Wanted
from emosql.public import views
from emosql.reading import formats
from emosql.reading.local_file import STDIN
from emosql.reading.roles import Request
from emosql.reading.source import Inputs
from emosql.spark.engine import Spark, running
from emosql.spark.executors import FILE, ROW, Task, path_of
from emosql.store import sources
from emosql.store.database import TABLES, Store
from emosql.store.files import PathLike
from emosql.store.settings import Settings
from emosql.text import tokenizing
from emosql.update import counting, identity, lexicon_words, relearning
from emosql.update.account import Account, account
from emosql.update.lexicon_files import Lexicons

SAMPLE_ROWS = 500


def load(
    store: Store,
    master: object,
    settings: Settings,
    inputs: Inputs,
    request: Request,
    lexicons: Lexicons,
    force: bool,
) -> Account:
    if settings.audience:
        raise EmosqlError("--audience does not run on Spark. Leave out one of the two flags.")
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
            lexicon_words.change(store, lexicons)
            counting.count_anew(store)
            store.settings = sources.protecting(store.settings, map(Path, paths), store.path)
            lexicon_words.account_for(store, store.settings.lexicons)
            scope = Scope(spark, settings.emotions, values=store.scope.values)
            scope = scope.bind(input_rows=_tokenized(spark, frame, task))
            scope = scope.using(fingerprints="input_rows")
            scope = scope.using(ids="input_rows" if settings.layout.id else "hashed_ids")
            scope = scope.keep("latest_rows").using(voted="latest_rows", changes="latest_rows")
            if not force:
                _check_identity(scope, list(files), bool(settings.layout.id))
            return _learn(store, scope)


def predict(
    store: Store,
    master: object,
    inputs: Inputs,
    request: Request,
    wanted: Wanted,
    output: PathLike | None,
) -> None:
    if store.settings.audience and wanted.method.is_fitted:
        raise EmosqlError(
            "This database has audiences, which do not run on Spark. Leave out --spark."
        )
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
        scope = scope.bind(**{name: store.scope.copy(name, spark) for name in LEARNED})
        scope = _with_counts(scope.bind(input_rows=rows).using(texts="numbered_rows"), "texts")
        scope = scoring.with_method(scope.given(word_key=Sql("word")), wanted.method, wanted.idf)
        if wanted.ranges:
            predicting.note_missing_ranges(store)
        carried = {f"other_{number}": name for number, name in enumerate(kept)}
        result = spark.frame(
            predicting.with_columns(scope, carried, wanted.ranges).select("prediction_rows")
        )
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
        if Path(path).name.startswith(("_", ".")):
            raise EmosqlError(f"Spark skips {path}, as its name starts with _ or a dot. Rename it.")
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
    tokenizer = tokenizing.settled(scope.using(texts="input_rows"), settings.tokenizer)
    return replace(
        settings, emotions=list(scope.emotions), tokenizer=tokenizer, holds_documents=False
    )


def _tokenized(spark: Spark, frame: Any, task: Task) -> str:
    progress("Reading and tokenizing on the executors")
    schema = spark.session.createDataFrame([], task.schema).schema
    for number, name in enumerate(task.kept):
        schema = schema.add(f"other_{number}", frame.schema[name].dataType)
    return spark.kept("tokenized", frame.mapInArrow(lambda batches: task(batches), schema))


def _check_identity(scope: Scope[Spark], files: list[str], has_ids: bool) -> None:
    if has_ids:
        identity.refuse_changed_texts(scope, files)
    if files[1:]:
        scope = scope.using(offers="voted").bind(stored=scope.where("voted", "false"))
        identity.refuse_returning_texts(scope, files)


def _with_counts(scope: Scope[Spark], documents: str) -> Scope[Spark]:
    spark = scope.engine
    rows = spark.frame(f"select doc, terms from {scope.relation(documents)} as documents")
    profiles = f"(select doc, words, words_hash from {scope.where(documents, 'words is not null')} as documents)"
    counts = spark.view("counts", rows.selectExpr("doc", "inline(terms)"))
    return scope.bind(counts=counts, profiles=profiles, lengths=profiles)


def _learn(store: Store, scope: Scope[Spark]) -> Account:
    spark, engine = scope.engine, store.engine
    scope = _with_counts(scope, "voted")
    scope = scope.bind(lexicon_values=store.scope.copy("spelled_values", spark)).using(
        vocabulary="spelled_vocabulary"
    )
    learned = learn(scope, store.settings, tell=True)

    with spark.described("model"):
        local = store.scope.bind(**learned.moved(engine, *LEARNED).tables)
    engine.append(TABLES["vocabulary"], local.using(terms="model").select("new_words"))
    relearning.store_tables(store, local.using(model="numbered_model"), LEARNED)
    if store.settings.lexicons:
        lexicon_words.say_gain(store)
    views.refresh(store)
    return account(store, scope, scope.value("count(*)", "input_rows"))
