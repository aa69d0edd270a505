"""The verbs of emosql. The CLI's commands are these, with a printer in place of DataFrames."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar, Unpack

import duckdb

from emosql.analysis import evaluation, sweep, trends, words
from emosql.analysis.similar import similar_documents
from emosql.engine.duck import DuckDB
from emosql.errors import EmosqlError, require_choice
from emosql.model import predicting, scoring
from emosql.model.methods import REFINED, RTF
from emosql.model.predicting import Wanted
from emosql.output import charts, drawing, publishing
from emosql.output.writing import ROW_FORMATS, checked_target, protect_inputs, write_rows
from emosql.public import python_tokenizer, views
from emosql.reading import Batch, read, roles
from emosql.reading.roles import Columns, Names, as_list
from emosql.reading.source import Input, Inputs, ReadingOptions
from emosql.session import Session
from emosql.store import other_columns
from emosql.store.connecting import Resources
from emosql.store.database import Store
from emosql.store.files import PathLike
from emosql.store.info import info
from emosql.store.settings import Settings
from emosql.update import loading, saving
from emosql.update.account import Account
from emosql.update.choices import Choices
from emosql.update.lexicon_files import read_lexicons
from emosql.update.migrations import writing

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
        lexicon: PathLike | Sequence[PathLike] | None = None,
        audience: str | None = None,
        force: bool = False,
        spark: str | SparkSession | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Account:
        """Adds or replaces documents, and refreshes every dictionary, in one transaction."""
        choices = Choices(None, amplify, min_votes, audience, tokenizer, stem, user_dict, pairs)
        columns = Columns(
            text, emotions, label, id, date, from_name, reading.get("no_header", False)
        )
        inputs = _inputs(files, query, reading)
        with self._session.using(write=True, create=True) as store, _or_nothing():
            lexicons = read_lexicons(store, _flat([lexicon or []]))
            needs = roles.LOADING if inputs or not lexicons else roles.Needs()
            settings, request = roles.resolve(store.settings, columns, needs)

            def chosen() -> Settings:
                """Asked again after an upgrade, which changes some settings."""
                return replace(
                    choices.for_load(store.settings),
                    emotions=settings.emotions,
                    layout=settings.layout,
                )

            settings = chosen()
            if spark is not None:
                from emosql.spark import jobs

                return jobs.load(store, spark, settings, inputs, request, lexicons, force)
            store.require_documents("a load without --spark")
            if lexicons and not inputs:
                with writing(store):
                    return loading.load_lexicons(store, chosen(), lexicons)
            batch = read(
                store.scope.for_emotions(settings.emotions), inputs, request, settings.others
            )
            with writing(store):
                loaded = loading.load(store, chosen(), batch, lexicons, force)
                protect_inputs(store, inputs)
                return loaded

    def remove(self, *ids: str | Sequence[str], where: str | None = None) -> int:
        """Takes documents out, by id or by a condition on `documents`. Returns how many."""
        with self._session.using(write=True) as store, writing(store):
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
        lexicon: PathLike | Sequence[PathLike] | None = None,
        audience: str | None = None,
    ) -> None:
        """Changes settings, and rebuilds the dictionaries from the stored text."""
        choices = Choices(method, amplify, min_votes, audience, tokenizer, stem, user_dict, pairs)
        with self._session.using(write=True) as store:
            lexicons = read_lexicons(store, _flat([lexicon or []]))
            with writing(store):
                loading.build(store, choices.applied(store.settings), lexicons)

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
        append: bool = False,
        readers: str | None = None,
        ranges: bool = False,
        spark: str | SparkSession | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Table | None:
        """A row per input row, in order. With `output` they go to that file, and not back."""
        saving.check_saved_name(save, append)
        if spark is not None and save is not None:
            raise EmosqlError("With --spark the executors write the rows. Use -o, not --save.")
        with self._session.using(write=save is not None, large=True) as store:
            store.require_model()
            chosen = scoring.checked_method(store, method, idf)
            [audience] = scoring.checked_readers(store, chosen, as_list(readers)) or [""]
            wanted = Wanted(chosen, idf, audience, ranges)
            inputs = replace(
                _inputs(files, query, reading), lines=lines, plain_text=not as_list(text)
            )
            columns = Columns(
                text,
                id=id,
                date=date,
                from_name=from_name,
                keep=keep,
                audience=store.settings.audience,
            )
            _, request = roles.resolve(
                store.settings, columns, roles.SAVING if save else roles.SCORING
            )
            if spark is not None:
                from emosql.spark import jobs

                jobs.predict(store, spark, inputs, request, wanted, output)
                return None
            target = checked_target(store, output, ROW_FORMATS, inputs) if output else None
            others = other_columns.as_saved(store.settings.others) if save else ()
            batch = read(store.scope, inputs, request, others)
            with writing(store) if save else nullcontext():
                scope = predicting.predict(store, batch, wanted, with_text)
                if save:
                    saving.save_predictions(store, scope, batch, save, append, wanted.readers)
                    protect_inputs(store, inputs)
                if target:
                    write_rows(store.engine, scope.select("prediction_rows"), target)
                    return None
                return self._deliver(store.engine, scope.select("prediction_rows"))

    def explain(
        self,
        *texts: str | Sequence[str],
        method: str | None = None,
        readers: Names = None,
        similar: int | None = None,
    ) -> Table:
        """A row per text, audience, emotion and word: the score, its range and the word's part.

        With `similar`, in their place, a row for each of so many voted documents like each text.
        """
        with self._session.using() as store:
            store.require_model()
            chosen = scoring.checked_method(store, method)
            audiences = scoring.checked_readers(store, chosen, as_list(readers))
            if similar is None:
                select = predicting.explain(store, _flat(texts), chosen, audiences)
            else:
                select = similar_documents(store, _flat(texts), similar, audiences)
            return self._deliver(store.engine, select)

    def words(
        self,
        *lookups: str | Sequence[str],
        emotion: str | None = None,
        top: int = 10,
        where: str | None = None,
        method: str | None = None,
        readers: str | None = None,
        by: str | None = None,
    ) -> Table:
        """Looks words up or, given none, lists each emotion's most telling or dividing ones."""
        texts = _flat(lookups)
        with self._session.using() as store:
            store.require_model()
            usual = REFINED.name if readers else RTF.name if texts else None
            chosen = scoring.checked_method(store, method or store.settings.only_method or usual)
            scoring.checked_readers(store, chosen, as_list(readers))
            scope = words.narrowed(store, chosen, where, readers)
            if by:
                select = words.most_dividing(store, scope, by, texts, emotion, top)
            else:
                select = (
                    words.look_up(store, scope, texts)
                    if texts
                    else words.most_telling(scope, emotion, top)
                )
            return self._deliver(store.engine, select)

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
        since: str | datetime.date | None = None,
        every: str | None = None,
        plot: PathLike | None = None,
        **reading: Unpack[ReadingOptions],
    ) -> Table:
        """A row per method and for the baseline, on the files or on held-out stored documents."""
        require_choice("--show table", show, evaluation.SHOWN)
        inputs = _inputs(files, query, reading)
        if bool(inputs) + on_training + (since is not None) > 1:
            raise EmosqlError(
                "Give test files, --since or --on-training, not more than one of them."
            )
        if plot and not every:
            raise EmosqlError("--plot goes with --every or --sweep.")
        with self._session.using(write=save is not None, large=True) as store:
            store.require_model()
            target = checked_target(store, plot, drawing.FORMATS, inputs) if plot else None
            plan = evaluation.Plan(
                evaluation.checked_methods(store, as_list(method)), idf, by, every
            )
            columns = Columns(
                text, emotions, label, from_name=from_name, by=by, audience=store.settings.audience
            )
            batch = _read_test(store, inputs, columns, bool(every)) if inputs else None
            with nullcontext() if save is None else writing(store):
                if batch:
                    result = evaluation.on_file(store, batch, plan)
                elif on_training:
                    result = evaluation.on_training(store, plan)
                else:
                    result = evaluation.on_held_out(store, plan, since)
                if target:
                    drawing.save(charts.staleness(result, store.settings.default_method), target)
                if save is not None:
                    saving.save_evaluation(store, result.scope, result.tested_on, save)
                    protect_inputs(store, inputs)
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
            target = checked_target(store, plot, drawing.FORMATS, inputs) if plot else None
            batch = _read_test(store, inputs, Columns(text, emotions, label)) if inputs else None
            scope = sweep.run(store, batch, seed)
            if target:
                drawing.save(charts.sweep(scope, sweep.ORDER), target)
            return Sweep(*(self._deliver(store.engine, table) for table in sweep.tables(scope)))

    def trend(
        self,
        *,
        match: Names = None,
        where: str | None = None,
        by: str | None = None,
        every: str = "day",
        emotion: str | None = None,
        stories: int | None = None,
        plot: PathLike | None = None,
    ) -> Table:
        """A row per period and series with its shares or, with `stories`, per document behind it."""
        subject = trends.Subject(as_list(match), where, by, every, emotion)
        with self._session.using() as store:
            target = checked_target(store, plot, drawing.FORMATS) if plot else None
            scope = trends.periods(store, subject)
            select = trends.table(scope, subject, stories)
            if target:
                drawing.save(charts.trend(scope, subject), target)
            return self._deliver(store.engine, select)

    def report(
        self,
        output: PathLike,
        *,
        match: Names = None,
        where: str | None = None,
        title: str | None = None,
    ) -> None:
        """Writes one HTML page that needs no network."""
        from emosql.output import report

        with self._session.using() as store:
            store.require_model()
            target = checked_target(store, output, (".html", ".htm"))
            report.write(store, target, trends.Subject(as_list(match), where), title)

    def publish(
        self,
        file: PathLike | None = None,
        *,
        parquet: PathLike | None = None,
        superset: PathLike | None = None,
    ) -> None:
        """Swaps in a snapshot for BI tools to hold open, or a folder of Parquet files, or both.

        `superset` names a zip to write: a dashboard on the snapshot.
        """
        if superset and not file:
            raise EmosqlError(
                "A dashboard reads a snapshot. Name one: publish bi.duckdb --superset dashboard.zip"
            )
        if not file and not parquet:
            raise EmosqlError("Name a snapshot, as in publish bi.duckdb, or a --parquet folder.")
        with self._session.using() as store:
            if file and superset:
                from emosql.output.superset import bundle

                snapshot = Path(file).expanduser()
                target = bundle.checked(store, superset, snapshot)
                publishing.publish_snapshot(store, snapshot, for_dashboard=True)
                bundle.write(store, snapshot, target)
            elif file:
                publishing.publish_snapshot(store, Path(file).expanduser())
            if parquet:
                publishing.publish_parquet(store, Path(parquet).expanduser())

    def export(self, output: PathLike | None = None, *, method: str | None = None) -> Table | None:
        """A method's dictionary, or the `wide` one. With `output` it goes to that file."""
        with self._session.using() as store:
            view = views.dictionary_view(method or store.settings.only_method or RTF.name)
            scoring.checked_method(store, views.METHOD_OF[view].name)
            select = views.exported(store, view)
            if not output:
                return self._deliver(store.engine, select)
            target = checked_target(store, output, ROW_FORMATS)
            write_rows(store.engine, select, target)
            return None

    def export_postgres(self, output: PathLike) -> None:
        """Writes a psql script that creates the dictionaries and `predict_words`."""
        from emosql.output import postgres

        with self._session.using() as store:
            store.require_model()
            postgres.write_script(store, checked_target(store, output, ()))

    def query(self, sql: str) -> Table:
        """Runs SQL with this database's tokenizer registered."""
        with self._session.using() as store:
            python_tokenizer.register(store)
            with store.engine.result_of(sql) as relation:
                return self._deliver(store.engine, f"from {relation}")

    def info(self) -> Table:
        """One row that says what the database holds."""
        with self._session.using() as store:
            return self._deliver(store.engine, info(store))


@contextmanager
def _or_nothing() -> Iterator[None]:
    try:
        yield
    except EmosqlError as error:
        raise EmosqlError(f"{error} Nothing was loaded.") from error


def _flat(items: Sequence[Any]) -> list[Any]:
    """Lets a verb take its files or texts one by one, or as a list."""
    flat: list[Any] = []
    for item in items:
        is_one = (
            isinstance(item, str | bytes)
            or hasattr(item, "columns")
            or not isinstance(item, Iterable)
        )
        flat.extend([item] if is_one else item)
    return flat


def _inputs(files: Sequence[Files], query: str | None, reading: ReadingOptions) -> Inputs:
    return Inputs(_flat(files), query, **reading)


def _read_test(store: Store, inputs: Inputs, columns: Columns, dates: bool = False) -> Batch:
    columns = replace(columns, no_header=inputs.no_header)
    return read(
        store.scope,
        inputs,
        roles.resolve(store.settings, columns, replace(roles.TESTING, dates=dates))[1],
    )
