import os
import pty
import subprocess
import sys
from contextlib import suppress

from support import COMMAND, SAMPLE, cli, cli_rows


def test_the_demo_keeps_to_a_file_of_its_own(sample):
    before = sample.path.read_bytes()
    for _ in range(2):
        shown = cli("demo", env=os.environ | {"EMOSQL_DB": str(sample.path)}).stdout
        assert "made up" in shown
        assert "Try next" in shown
    assert "holds other documents" in cli("demo", "--db", sample.path, fails=True).stderr
    assert sample.path.read_bytes() == before


def test_formats(sample):
    sql = "select '사전' as word, 0.25::double as share, null as nothing"
    assert cli_rows("query", sql) == [{"word": "사전", "share": 0.25, "nothing": None}]
    assert cli("query", sql, "--format", "csv").stdout == "word,share,nothing\n사전,0.25,\n"
    assert cli("query", sql).stdout.splitlines()[2] == "사전  0.250"
    assert cli_rows("load", SAMPLE)[0]["read"] == 264


def test_query_takes_any_reading_statement_and_no_other(sample):
    assert len(cli_rows("query", "describe dictionary;")) == 4
    assert len(cli_rows("query", "pivot ratings on emotion using sum(votes) group by id")) == 264
    assert "read-only" in cli("query", "drop view documents", fails=True).stderr
    assert "nowhere" in cli("query", "from nowhere", fails=True).stderr


def test_a_closed_pipe_is_no_error_message(sample):
    shell = f"{' '.join(COMMAND)} query 'from range(1000000)' --format csv | head -1"
    done = subprocess.run(shell, shell=True, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("range\n", "")


def test_progress_shows_only_on_a_terminal(sample):
    assert cli("build").stderr == ""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    shown = b""
    with subprocess.Popen(
        [*COMMAND, "build"], stdout=subprocess.DEVNULL, stderr=theirs, env=environment
    ):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    assert b"Writing views and macros" in shown  # the last step, as a short one may not be drawn


def test_light_commands_import_nothing_heavy(sample):
    def imported(*arguments):
        command = [sys.executable, "-X", "importtime", "-m", "emosql", *arguments]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return {line.rpartition("| ")[2].strip() for line in log.splitlines()}

    assert "duckdb" not in imported("--help")
    for command in (["explain", "fraud"], ["words"], ["load", str(SAMPLE)]):
        modules = imported(*command)
        assert "duckdb" in modules
        assert not modules & {"pandas", "numpy", "pyarrow", "sqlglot", "vl_convert"}


def test_version_and_verbose(sample):
    assert cli("--version").stdout.startswith("emosql 0.2.0, DuckDB 2")
    for arguments in (["--verbose", "info"], ["info", "--verbose"]):
        assert "from _emosql.summary" in cli(*arguments).stderr


def test_help_shows_no_value_beside_a_switch():
    for arguments in ([], ["load"]):
        shown = cli(*arguments, "--help").stdout
        assert "--verbose" in shown
        assert "bool" not in shown
