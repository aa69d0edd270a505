"""Whatever goes wrong, the database is the old one or the new one."""

import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest
from support import COMMAND, SAMPLE, SAMPLE_EMOTIONS, cli, random_documents, rows

from emosql import EmosqlError

STATE = (
    "select (select count(*) from documents), (select count(*) from tokens), "
    "(select sum(doc_freq) from dictionary), (select round(max(probability), 9) from predict('w1 flood'))"
)


def state(path="emosql.duckdb"):
    with duckdb.connect(str(path), read_only=True) as connection:
        return connection.execute(STATE).fetchall()


def allow_ctrl_c():
    """A job started in the background inherits that it is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture
def more():
    frame = (
        random_documents(0, 6000).rename(columns={"happy": "touched"}).assign(amused=1, afraid=0)
    )
    frame.to_csv("more.csv", index=False)
    return "more.csv"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["gone.csv"], ["gone.csv", "Check the name"]),
        (["bad.csv", "--text", "body"], ['"body"', "--text"]),
        (["bad.csv"], ["bad.csv, row 3", '"many"', '"sad"', "Nothing was loaded"]),
        (["--query", "select nonsense from nowhere"], ["--query", "nowhere"]),
        (["bad.csv", "--memory-limit", "lots"], ["--memory-limit"]),
    ],
)
@pytest.mark.parametrize("exists", [False, True])
def test_a_failed_load_says_one_thing_and_changes_nothing(sample, exists, arguments, named):
    if not exists:
        sample.path.unlink()
    Path("bad.csv").write_text(
        f"id,text,{','.join(SAMPLE_EMOTIONS)}\n1,a,1,1,1,1,1\n2,b,1,many,1,1,1\n"
    )
    before = folder()
    failed = cli("load", *arguments, "--emotions", ",".join(SAMPLE_EMOTIONS), fails=True)
    assert all(part in failed.stderr for part in named), failed.stderr
    assert (failed.stdout, failed.stderr.count("\n")) == ("", 1)
    assert folder() == before


@pytest.mark.parametrize(
    "command", ["info", "build", "remove 1", "explain text", "predict - --save x"]
)
def test_a_missing_database_is_not_created(command):
    assert "no database emosql.duckdb" in cli(*command.split(), fails=True, input="text").stderr
    assert not folder()


@pytest.mark.parametrize("kind", ["newer", "foreign", "csv", "empty"])
def test_a_file_that_is_not_ours_is_refused_untouched(sample, kind):
    if kind in ("csv", "empty"):
        sample.path.write_text("a,b\n1,2\n" * (kind == "csv"))
    else:
        with duckdb.connect(str(sample.path)) as connection:
            newer = "update _emosql.settings set format_version = 99"
            connection.execute(newer if kind == "newer" else "drop table _emosql.settings")
    before = folder()
    with pytest.raises(EmosqlError, match="Upgrade emosql" if kind == "newer" else "is not a"):
        sample.load(SAMPLE)
    assert folder() == before


@pytest.mark.parametrize("name", ["main.duckdb", "temp.db", "it's [a] 사전.csv"])
def test_any_name_will_do_for_the_database(name):
    cli("demo", "--db", name)
    cli("remove", "made-up-1", "--db", name)
    cli("publish", "bi.duckdb", "--db", name)


def test_what_analysts_add_survives_every_command(sample, more):
    with duckdb.connect(str(sample.path)) as connection:
        connection.execute(
            "create table notes as select 'mine' as note; create table counts as select 1 as n; "
            "create view rude as from dictionary where emotion = 'angry'; "
            "create macro anger(t) as (select probability from predict(t) where emotion = 'angry')"
        )
    sample.load(more)
    sample.remove("made-up-1")
    sample.build(stem="english")
    sample.predict(SAMPLE, save="today")
    sample.evaluate(save="today")
    sample.publish("bi.duckdb")
    kept = (
        "select note, n, (select count(*) > 0 from rude), anger('fraud') > 0.3 from notes, counts"
    )
    assert rows(sample, kept) == [("mine", 1, True, True)]


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_load_stopped_at_any_moment(sample, sample_file, more, stop):
    old, started = state(), time.monotonic()
    cli("load", more)
    duration, new = time.monotonic() - started, state()
    assert old != new
    stopped = 0
    for moment in range(20):
        Path("emosql.duckdb.wal").unlink(missing_ok=True)
        shutil.copy(sample_file, sample.path)
        load = subprocess.Popen(
            [*COMMAND, "load", more],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=allow_ctrl_c,
        )
        time.sleep(duration * (moment + 2) / 21)
        load.send_signal(stop)
        stopped += load.wait() != 0
        assert state() in (old, new)
    assert stopped
    cli("load", more)
    assert state() == new


@pytest.mark.parametrize("room", [1_000, 100_000, 600_000, 2_500_000])
@pytest.mark.parametrize("exists", [False, True])
def test_a_full_disk(sample, more, room, exists):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    old = state()
    if not exists:
        sample.path.unlink()
    arguments = ["load", more, "--id", "id", "--emotions", ",".join(SAMPLE_EMOTIONS)]
    load = subprocess.run(
        [*COMMAND, *arguments], preexec_fn=limit_file_size, capture_output=True, text=True
    )
    assert "Traceback" not in load.stderr
    assert load.returncode or room > 100_000
    if not load.returncode:
        assert state()[0][0] == 6000 + exists * old[0][0]
    elif exists:
        assert state() == old
    else:
        assert list(folder()) == [more]


@pytest.mark.parametrize("exists", [False, True])
def test_of_two_loads_at_once_each_lands_or_is_refused(sample, more, exists):
    if not exists:
        sample.path.unlink()
    sizes = {more: 6000, str(SAMPLE): 264}
    emotions = ["--emotions", ",".join(SAMPLE_EMOTIONS), "--id", "id"]
    loads = {
        file: subprocess.Popen(
            [*COMMAND, "load", file, *emotions],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        for file in sizes
    }
    landed = {str(SAMPLE)} if exists else set()
    for file, load in loads.items():
        said = load.communicate()[1]
        assert not load.returncode or "open in another program" in said or "Another load" in said
        landed |= set() if load.returncode else {file}
    assert state()[0][0] == sum(sizes[file] for file in landed)


def test_a_locked_database_names_the_holder_and_the_remedy(sample):
    hold = "import duckdb; c = duckdb.connect('emosql.duckdb', True); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        cli("explain", "reading needs no lock of its own")
        said = cli("load", SAMPLE, fails=True).stderr
        holder.communicate(b"\n")
    assert f"PID {holder.pid}, python" in said
    assert "emosql publish" in said


@pytest.mark.parametrize(
    ("reason", "holder"),
    [
        ("File is already open in \nC:\\Program Files\\dbeaver.exe (PID 77)", " (PID 77, dbeaver.exe)"),
        ("The process cannot access the file because it is being used by another process.", ""),
    ],
)  # fmt: skip
def test_a_lock_as_windows_words_it(sample, monkeypatch, reason, holder):
    def refuse(*_):
        raise duckdb.IOException(f'IO Error: Cannot open file "emosql.duckdb": {reason}')

    monkeypatch.setattr(duckdb, "connect", refuse)
    with pytest.raises(EmosqlError, match=re.escape(f"open in another program{holder}. Close")):
        sample.info()


@pytest.mark.parametrize(
    "write",
    ["db.build(min_votes=99)", "db.remove('made-up-2')", "db.evaluate('more.csv', save='x')"],
)
def test_a_log_beside_a_restored_backup_is_not_replayed(sample, sample_file, more, write):
    old = state()
    sample.remove("made-up-1")
    crash = f"import emosql, os; db = emosql.connect(); db.connection; {write}; os._exit(0)"
    subprocess.run([sys.executable, "-c", crash], check=True)
    assert sample.info().documents[0] != old[0][0]  # beside its own file, the log is good
    shutil.copy(sample_file, sample.path)
    before = folder()
    with pytest.raises(EmosqlError, match=r"does not fit .* move emosql\.duckdb\.wal away"):
        sample.load(more)
    assert folder() == before
    Path("emosql.duckdb.wal").unlink()
    assert state() == old


def test_no_output_replaces_an_input_or_the_database(sample):
    shutil.copy(SAMPLE, "in.csv")
    shutil.copy(SAMPLE, "loaded.csv")
    Path("link.csv").symlink_to(sample.path)
    Path("loaded.csv").write_text(SAMPLE.read_text().replace("made-up-", "more-"))
    sample.load("loaded.csv", force=True)
    before = folder()
    for write in (
        lambda: sample.predict("in.csv", output="./in.csv"),
        lambda: sample.predict("i*.csv", output="in.csv"),
        lambda: sample.predict(query="from 'in.csv'", output="in.csv"),
        lambda: sample.predict("in.csv", output="link.csv"),
        lambda: sample.export("loaded.csv"),
        lambda: sample.export_postgres(sample.path),
        lambda: sample.publish(sample.path),
    ):
        with pytest.raises(EmosqlError, match="would replace an input or the database"):
            write()
    assert folder() == before


def test_a_failed_write_leaves_the_old_output(sample):
    Path("out.xlsx").write_text("yesterday's")
    Path("long.txt").write_text("flood " * 6000)
    before = folder()
    with pytest.raises(EmosqlError, match="longer than a sheet's"):
        sample.predict("long.txt", keep="text", output="out.xlsx")
    assert folder() == before


def test_work_beyond_the_memory_limit_goes_to_disk_and_is_cleared(sample):
    hashes = "select md5(range::varchar) as h from range(4000000)"
    big = f"with big as materialized ({hashes}) select count(distinct h) from big"
    assert "4000000" in cli("query", big, "--memory-limit", "100MB", "--threads", "1").stdout
    assert list(folder()) == ["emosql.duckdb"]


def test_ctrl_c_inside_a_statement_is_quiet(sample):
    slow = "select max(md5(range::varchar)) as text from range(40000000)"
    logged = (
        "import logging; from emosql.cli import main; "
        "logging.getLogger('emosql.progress').addHandler(logging.StreamHandler()); main()"
    )
    command = [sys.executable, "-c", logged, "predict", "--query", slow]
    running = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=allow_ctrl_c)
    try:
        assert running.stderr.readline() == "Reading --query\n"
        time.sleep(0.5)
        running.send_signal(signal.SIGINT)
        assert (running.communicate(timeout=60)[1], running.returncode) == ("", 130)
    finally:
        running.kill()
