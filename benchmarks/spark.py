"""The driver's memory, and the rows shuffled, for copies of one corpus: python -m benchmarks.spark 10

The copies have the same words, so the dictionary stays the same size.
"""

import logging
import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

import emosql
from benchmarks.corpora import CORPORA, DATA
from benchmarks.timing import heading, row
from emosql.spark.engine import running


def shuffled_rows(context: Any) -> Counter[str]:
    """By the file in sql/ that a stage works on, which emosql gives as the job's description."""
    stages = (
        context._jsc.sc()
        .statusStore()
        .stageList(None, False, False, context._gateway.new_array(context._jvm.double, 0), None)
    )
    rows: Counter[str] = Counter()
    for stage in (stages.apply(number) for number in range(stages.size())):
        if stage.description().isDefined():
            rows[stage.description().get()] += stage.shuffleWriteRecords()
    return rows


def main(copies: int) -> None:
    logging.disable()
    real = pd.read_parquet(DATA / "corpora" / "facebook.train.parquet")
    with tempfile.TemporaryDirectory() as folder, running("local-cluster[2,1,2048]") as spark:
        for copy in range(copies):
            frame = real.assign(id=real["id"] + f"-{copy}", text=real["text"] + "!" * copy)
            frame.to_parquet(Path(folder, f"{copy}.parquet"))
        started = time.perf_counter()
        emosql.connect(Path(folder, "out.duckdb")).load(
            f"{folder}/*.parquet",
            id="id",
            emotions=CORPORA["english"].emotions(),
            spark=spark.session,
        )
        seconds = time.perf_counter() - started
        context = spark.session.sparkContext
        context._jvm.System.gc()
        runtime = context._jvm.Runtime.getRuntime()
        status = Path(f"/proc/{context._jvm.ProcessHandle.current().pid()}/status").read_text()
        heading("Documents", "Time", "Python, peak", "JVM, peak", "JVM heap in use at the end")
        row(
            f"{copies * len(real):,}",
            f"{seconds:.0f} s",
            f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10:.0f} MB",
            f"{int(status.partition('VmHWM:')[2].split()[0]) / 2**10:.0f} MB",
            f"{(runtime.totalMemory() - runtime.freeMemory()) / 2**20:.0f} MB",
        )
        heading("Stage", "Rows shuffled")
        for stage, rows in shuffled_rows(context).most_common():
            row(stage, f"{rows:,}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
