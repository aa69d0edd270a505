"""Times whole processes, in turn, and prints Markdown rows."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

EMOSQL = str(Path(sys.executable).with_name("emosql"))


@dataclass(frozen=True)
class Job:
    command: Sequence[object]
    prepare: Callable[[], object] = lambda: None


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def run(job: Job) -> Timing:
    job.prepare()
    # A child's peak memory starts at its parent's, so a small Python stands between.
    meter = (
        "import os, subprocess, sys, time; started = time.perf_counter(); "
        "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL); "
        "_, status, usage = os.wait4(child.pid, 0); "
        "print(time.perf_counter() - started, usage.ru_maxrss / 1024); sys.exit(bool(status))"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", meter, *map(str, job.command)], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{job.command} failed:\n{done.stderr}")
    return Timing(*map(float, done.stdout.split()))


def in_turn(jobs: Sequence[Job], repeats: int) -> list[Timing]:
    """Each job's median. Taking turns spreads the machine's moods over all of them."""
    rounds = [[run(job) for job in jobs] for _ in range(repeats)]
    return [
        Timing(median(each.seconds for each in runs), median(each.megabytes for each in runs))
        for runs in zip(*rounds, strict=True)
    ]


def milliseconds(call: Callable[[], object], repeats: int) -> float:
    call()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
