"""Starts Spark, and runs translated statements on it."""

import os
import re
import shutil
import socket
import sys
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Any

import pyarrow

from emosql.engine.dialects import translated
from emosql.engine.scope import Row
from emosql.errors import EmosqlError

_numbers = count()


class Spark:
    def __init__(self, session: Any) -> None:
        self.session = session
        self._views: list[str] = []

    def frame(self, select: str) -> Any:
        return self.session.sql(translated(select, "spark"))

    def rows(self, select: str) -> list[Row]:
        return [tuple(row) for row in self.frame(select).collect()]

    def arrays(self, select: str) -> dict[str, Any]:
        table = self.arrow(select)
        return {name: table[name].to_numpy() for name in table.column_names}

    def arrow(self, select: str) -> Any:
        return self.frame(select).toArrow()

    def received(self, name: str, arrow: Any) -> str:
        return self.view(name, self.session.createDataFrame(pyarrow.table(arrow)))

    def aside(self) -> AbstractContextManager["Spark"]:
        """The documents stay on the cluster, even a sample of them."""
        return nullcontext(self)

    def threads(self) -> int:
        return 1

    def table(self, name: str, select: str) -> str:
        return self.kept(name, self.frame(select))

    def kept(self, name: str, frame: Any) -> str:
        """A checkpoint, not a cache: each round's plan would otherwise hold all the earlier ones."""
        context = self.session.sparkContext
        with self.described(name):
            return self.view(
                name, frame.checkpoint() if context.getCheckpointDir() else frame.localCheckpoint()
            )

    @contextmanager
    def described(self, name: str) -> Iterator[None]:
        """Spark's UI then shows which file of sql/ each job works on."""
        context = self.session.sparkContext
        earlier = context.getLocalProperty("spark.job.description")
        context.setJobDescription(f"emosql {name}")
        try:
            yield
        finally:
            context.setJobDescription(earlier)

    def view(self, name: str, frame: Any) -> str:
        view = f"emosql_{name}_{next(_numbers)}"
        frame.createOrReplaceTempView(view)
        self._views.append(view)
        return view

    @contextmanager
    def scratch(self) -> Iterator[None]:
        earlier = len(self._views)
        try:
            yield
        finally:
            while len(self._views) > earlier:
                self.session.catalog.dropTempView(self._views.pop())


@contextmanager
def running(master: object) -> Iterator[Spark]:
    """The caller's own SparkSession, or one on `master` for as long as the job takes."""
    try:
        from py4j.protocol import Py4JError
        from pyspark.errors import PySparkException
        from pyspark.sql import SparkSession
    except ImportError:
        raise EmosqlError(
            "--spark needs PySpark. Install emosql with its extra: pip install '.[spark]'"
        ) from None
    ours = isinstance(master, str) and SparkSession.getActiveSession() is None
    session: Any = None
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", ".*pandas.*"
            )  # it has doubts of pandas 3; we use Arrow
            session = _start(master) if isinstance(master, str) else master
            engine = Spark(session)
            with engine.scratch():
                yield engine
    except (PySparkException, Py4JError) as error:
        raise EmosqlError(_reason(error, started=session is not None)) from error
    finally:
        if ours and session is not None:
            session.stop()


def _start(master: str) -> Any:
    import pyspark
    from pyspark.sql import SparkSession

    home = os.environ.get("JAVA_HOME")
    if not shutil.which(Path(home, "bin", "java") if home else "java"):
        raise EmosqlError("--spark needs Java 17 or later. Install it, or correct JAVA_HOME.")
    if master.startswith("spark://") and not any(map(_answers, master[8:].split(","))):
        # Spark itself would try for a minute, and then fail with a stack trace.
        raise EmosqlError(f"No Spark master answers at {master}. Start it, or correct --spark.")
    builder = SparkSession.builder.appName("emosql").master(master).config("spark.log.level", "OFF")
    if master.startswith("local"):
        os.environ.setdefault("SPARK_HOME", str(Path(pyspark.__file__).parent))
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)  # the Python that has emosql
        builder = builder.config("spark.ui.enabled", "false")
        builder = builder.config("spark.sql.shuffle.partitions", 2 * (os.cpu_count() or 1))
    return builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()


def _answers(address: str) -> bool:
    host, _, port = address.rpartition(":")
    with suppress(OSError, ValueError), socket.create_connection((host, int(port)), timeout=5):
        return True
    return False


def _reason(error: Exception, started: bool) -> str:
    if ours := re.search(r"EmosqlError: (.*)", str(error)):  # raised on an executor
        return ours[1]
    if "No module named 'emosql" in str(error):
        return "The executors' Python lacks emosql. Install it there, or set PYSPARK_PYTHON."
    lines = [line.strip(": \t") for line in str(error).strip().splitlines()]
    reason = " ".join(line for line in lines if not line.startswith("at "))[:400]
    if started:
        return f"Spark failed: {reason}"
    return (
        f"Spark did not start. Check the master in --spark, and that Java is 17 or later: {reason}"
    )
