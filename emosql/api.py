"""The verbs of emosql. The CLI's commands are these, with a printer in place of DataFrames."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar, Unpack

import duckdb

from emosql.analysis import evaluation, sweep, trends, words
from emosql.engine.duck import DuckDB
from emosql.engine.statements import literal
from emosql.errors import EmosqlError, require_choice
from emosql.model import scoring
from emosql.output import charts, publishing, writing
from emosql.public import python_tokenizer, views
from emosql.reading import Batch, read, roles
from emosql.reading.roles import Columns, Names, as_list
from emosql.reading.source import Input, Inputs, ReadingOptions
from emosql.session import Session
from emosql.store.database import Resources, Store
from emosql.store.files import PathLike
from emosql.store.settings import Settings
from emosql.text import tokenizing
from emosql.update import loading, saving
from emosql.update.account import Account

if TYPE_CHECKING:
    import pandas as pd
    from pyspark.sql import SparkSession

Table = TypeVar("Table")
Files: TypeAlias = "Input | Sequence[Input]"


@dataclass(frozen=True)
class Sweep(Generic[Table]):
    """A row per training share and method, and the paired t-tests between methods."""

    summary: Table
    tests: Table


def connect(
    path: PathLike | None = None,
    *,
    read_only: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Database[pd.DataFrame]:
    """The database at `path` (default `$EMOSQL_DB`, or emosql.duckdb). The first load creates it."""

    def as_frame(engine: DuckDB, select: str) -> pd.DataFrame:
        engine.run(select)
        return engine.connection.df()

    return Database(path, as_frame, Resources(memory_limit, threads), read_only)


class Database(Generic[Table]):
    """Each verb opens the file and closes it again, so that other programs can use it between.

    Inside `with`, reading verbs share one connection, which is quicker.
    """

    def __init__(
        self,
        path: PathLike | None,
        deliver: Callable[[DuckDB, str], Table],
        resources: Resources,
        read_only: bool = False,
    ) -> None:
        self.path = Path(path or os.environ.get("EMOSQL_DB") or "emosql.duckdb").expanduser()
        self._deliver = deliver
        self._session = Session(self.path, resources, read_only)

    def __enter__(self) -> Self:
        self._session.stays_open = True
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """DuckDB's connection, with the tokenizer registered. It holds the file until `close`."""
        return self._session.lend()

    def load(
        self,
        *files: Files,
        query: str | None = None,
        text: Names = None,
        emotions: Names = None,
        label: str | None = None,
        id: str | None = None,
        date: str | None = None,
        from_name: str | None = None,
        min_votes: float | None = None,
        amplify: float | None = None,
        tokenizer: str | None = None,
        stem: str | None = None,
        user_dict: PathLike | None = None,
        pairs: bool | None = None,
        spark: str | SparkSession | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Account:
        """Adds or replaces documents, and refreshes every dictionary, in one transaction."""
        with self._session.using(write=True, create=True) as store, _or_nothing():
            stored = store.settings
            no_header = reading.get("no_header", False)
            columns = Columns(text, emotions, label, id, date, from_name, no_header)
            settings, request = roles.resolve(stored, columns, roles.LOADING)
            name = None if tokenizer == "auto" else tokenizer
            asked = tokenizing.requested(stored.tokenizer, name, stem, user_dict, pairs)
            if not store.is_new:
                loading.check_tokenizer(stored.tokenizer, asked)
            settings = _changed(
                settings,
                min_votes=min_votes,
                amplify=amplify,
                tokenizer=asked if store.is_new else None,
            )
            inputs = _inputs(files, query, reading)
            if spark is not None:
                from emosql.spark import jobs

                return jobs.load(store, spark, settings, inputs, request)
            store.require_documents("a load without --spark")
            batch = read(
                store.scope.for_emotions(settings.emotions), inputs, request, stored.others
            )
            with store.transaction():
                return loading.load(store, settings, batch)

    def remove(self, *ids: str | Sequence[str], where: str | None = None) -> int:
        """Takes documents out, by id or by a condition on `documents`. Returns how many."""
        with self._session.using(write=True) as store, store.transaction():
            store.require_documents("remove")
            return loading.remove(store, [str(id) for id in _flat(ids)], where)

    def build(
        self,
        *,
        method: str | None = None,
        amplify: float | None = None,
        min_votes: float | None = None,
        tokenizer: str | None = None,
        stem: str | None = None,
        user_dict: PathLike | None = None,
        pairs: bool | None = None,
    ) -> None:
        """Changes settings, and rebuilds the dictionaries from the stored text."""
        with self._session.using(write=True) as store, store.transaction():
            scoring.checked_method(store, method)
            asked = tokenizing.requested(
                store.settings.tokenizer, tokenizer, stem, user_dict, pairs
            )
            settings = _changed(
                store.settings, method=method, amplify=amplify, min_votes=min_votes, tokenizer=asked
            )
            loading.build(store, settings)

    def predict(
        self,
        *files: Files,
        query: str | None = None,
        text: Names = None,
        id: str | None = None,
        date: str | None = None,
        from_name: str | None = None,
        keep: Names = None,
        with_text: bool = False,
        lines: bool = False,
        method: str | None = None,
        idf: str = "training",
        output: PathLike | None = None,
        save: str | None = None,
        spark: str | SparkSession | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Table | None:
        """A row per input row, in order. With `output` they go to that file, and not back."""
        with self._session.using(write=save is not None) as store:
            store.require_model()
            chosen = scoring.checked_method(store, method, idf)
            inputs = replace(_inputs(files, query, reading), lines=lines, plain_text=not text)
            columns = Columns(text, id=id, date=date, from_name=from_name, keep=keep)
            _, request = roles.resolve(
                store.settings, columns, roles.SAVING if save else roles.SCORING
            )
            if spark is not None:
                from emosql.spark import jobs

                if save is not None:
                    raise EmosqlError(
                        "With --spark the executors write the rows. Use -o, not --save."
                    )
                jobs.predict(store, spark, inputs, request, chosen, idf, output)
                return None
            if save is not None:
                saving.check_saved_name(save)
            target = (
                writing.checked_target(store, output, writing.ROW_FORMATS, inputs)
                if output
                else None
            )
            batch = read(store.scope, inputs, request, store.settings.others if save else ())
            scope = scoring.predict(store, batch, chosen, idf, with_text)
            if target:
                writing.write_rows(store.engine, scope.select("prediction_rows"), target)
            if save:
                with store.transaction():
                    saving.save_predictions(store, scope, batch, save)
            return None if target else self._deliver(store.engine, scope.select("prediction_rows"))

    def explain(self, *texts: str | Sequence[str], method: str | None = None) -> Table:
        """A row per text, emotion and word: the score, the training mean and the word's part."""
        with self._session.using() as store:
            store.require_model()
            chosen = scoring.checked_method(store, method)
            return self._deliver(store.engine, scoring.explain(store, _flat(texts), chosen))

    def words(
        self,
        *lookups: str | Sequence[str],
        emotion: str | None = None,
        top: int = 10,
        where: str | None = None,
        method: str | None = None,
    ) -> Table:
        """Looks words up or, given none, lists each emotion's most telling ones."""
        with self._session.using() as store:
            store.require_model()
            chosen = scoring.checked_method(store, method or ("rtf" if lookups else None))
            scope = words.narrowed(store, where)
            if lookups:
                return self._deliver(
                    store.engine, words.look_up(store, scope, chosen, _flat(lookups))
                )
            return self._deliver(store.engine, words.most_telling(scope, chosen, emotion, top))

    def evaluate(
        self,
        *files: Files,
        query: str | None = None,
        text: Names = None,
        emotions: Names = None,
        label: str | None = None,
        from_name: str | None = None,
        method: Names = None,
        idf: str = "training",
        by: str | None = None,
        on_training: bool = False,
        show: str = "summary",
        save: str | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Table:
        """A row per method and for the baseline, on the files or on held-out stored documents."""
        require_choice("--show table", show, evaluation.SHOWN)
        require_choice("--idf", idf, scoring.IDFS)
        methods = evaluation.checked_methods(as_list(method))
        inputs = _inputs(files, query, reading)
        if inputs and on_training:
            raise EmosqlError("Give test files or --on-training, not both.")
        with self._session.using(write=save is not None) as store:
            store.require_model()
            if inputs:
                batch = _read_test(
                    store, inputs, Columns(text, emotions, label, from_name=from_name, by=by)
                )
                result = evaluation.on_file(store, batch, methods, idf, by)
            else:
                result = evaluation.on_stored(store, methods, idf, by, on_training)
            if save is not None:
                with store.transaction():
                    saving.save_evaluation(store, result.scope, result.tested_on, save)
            return self._deliver(store.engine, result.table(show))

    def sweep(
        self,
        *files: Files,
        query: str | None = None,
        text: Names = None,
        emotions: Names = None,
        label: str | None = None,
        seed: int = 0,
        plot: PathLike | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Sweep[Table]:
        """The first paper's experiments, as `evaluate --sweep` runs them."""
        inputs = _inputs(files, query, reading)
        with self._session.using() as store:
            store.require_model()
            target = writing.checked_target(store, plot, charts.FORMATS, inputs) if plot else None
            batch = _read_test(store, inputs, Columns(text, emotions, label)) if inputs else None
            scope = sweep.run(store, batch, seed)
            if target:
                charts.save(charts.sweep(scope, sweep.ORDER), target)
            return Sweep(*(self._deliver(store.engine, table) for table in sweep.tables(scope)))

    def trend(
        self,
        *,
        match: Names = None,
        where: str | None = None,
        by: str | None = None,
        every: str = "day",
        plot: PathLike | None = None,
    ) -> Table:
        """A row per period and series, with its number of documents and a share per emotion."""
        with self._session.using() as store:
            target = writing.checked_target(store, plot, charts.FORMATS) if plot else None
            scope = trends.periods(store, as_list(match), where, by, every)
            select = trends.table(store, scope, by)
            if target:
                charts.save(charts.trend(scope), target)
            return self._deliver(store.engine, select)

    def report(self, output: PathLike) -> None:
        """Writes one HTML page that needs no network."""
        from emosql.output import report

        with self._session.using() as store:
            store.require_model()
            report.write(store, writing.checked_target(store, output, (".html", ".htm")))

    def publish(self, file: PathLike | None = None, *, parquet: PathLike | None = None) -> None:
        """Swaps in a snapshot for BI tools to hold open, or a folder of Parquet files, or both."""
        if not file and not parquet:
            raise EmosqlError("Name a snapshot, as in publish bi.duckdb, or a --parquet folder.")
        with self._session.using() as store:
            if file:
                publishing.publish_snapshot(store, Path(file).expanduser())
            if parquet:
                publishing.publish_parquet(store, Path(parquet).expanduser())

    def export(self, output: PathLike | None = None, *, method: str = "rtf") -> Table | None:
        """A method's dictionary, or the `wide` one. With `output` it goes to that file."""
        view = views.dictionary_view(method)
        with self._session.using() as store:
            position = f", list_position({literal(store.settings.emotions)}, emotion)"
            select = f"from {views.view(store, view)} order by doc_freq desc, word"
            select += position * (view != "dictionary_wide")
            if not output:
                return self._deliver(store.engine, select)
            target = writing.checked_target(store, output, writing.ROW_FORMATS)
            writing.write_rows(store.engine, select, target)
            return None

    def export_postgres(self, output: PathLike) -> None:
        """Writes a psql script that creates the dictionaries and `predict_words`."""
        from emosql.output import postgres

        with self._session.using() as store:
            store.require_model()
            postgres.write_script(store, writing.checked_target(store, output, ()))

    def query(self, sql: str) -> Table:
        """Runs SQL with this database's tokenizer registered."""
        with self._session.using() as store:
            python_tokenizer.register(store)
            with store.engine.result_of(sql) as relation:
                return self._deliver(store.engine, f"from {relation}")

    def info(self) -> Table:
        """One row that says what the database holds."""
        with self._session.using() as store:
            return self._deliver(store.engine, views.info(store))


@contextmanager
def _or_nothing() -> Iterator[None]:
    try:
        yield
    except EmosqlError as error:
        raise EmosqlError(f"{error} Nothing was loaded.") from error


def _flat(items: Sequence[Any]) -> list[Any]:
    """Lets a verb take its files or texts one by one, or as a list."""
    lists = (item if isinstance(item, list | tuple) else [item] for item in items)
    return [each for item in lists for each in item]


def _inputs(files: Sequence[Files], query: str | None, reading: ReadingOptions) -> Inputs:
    return Inputs(_flat(files), query, **reading)


def _read_test(store: Store, inputs: Inputs, columns: Columns) -> Batch:
    columns = replace(columns, no_header=inputs.no_header)
    return read(store.scope, inputs, roles.resolve(store.settings, columns, roles.TESTING)[1])


def _changed(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, **{name: new for name, new in changes.items() if new is not None})
