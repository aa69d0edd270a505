"""Installed as users install it, outside the checkout. Only the dependencies are borrowed."""

import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert not done.returncode, done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_and_the_report_run_from_an_install(tmp_path, source):
    project = tmp_path / "project"
    shutil.copytree(
        ROOT, project, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "*.duckdb")
    )
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", "dist", project)
        [address] = Path("dist").glob("*.whl")
    else:
        git = ["git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            run(*git, *step)
        address = f"git+{project.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = tmp_path / "venv" / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", address)
    [packages] = Path("venv").glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    shutil.rmtree(project)

    empty = tmp_path / "empty"
    empty.mkdir()
    assert str(tmp_path) in run(
        python, "-c", "import emosql.sql; print(emosql.sql.__path__)", cwd=empty
    )
    assert "Try next" in run(python.with_name("emosql"), "demo", cwd=empty)
    run(python.with_name("emosql"), "report", "--db", "emosql-demo.duckdb", cwd=empty)
