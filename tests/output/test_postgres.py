import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from support import AWKWARD, METHODS, SAMPLE, assert_close, cli, corpus, need, rows

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def server():
    """A throwaway PostgreSQL on loopback. It refuses to run as root."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    programs = Path(need(found[-1], "PostgreSQL")).parent
    user = "nobody" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            subprocess.run(
                [programs / program, "-D", "data", *arguments], user=user, cwd=folder, check=True
            )

        run(
            "initdb",
            "--username=test",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        )
        run("pg_ctl", "start", "--log=log", "-o", f"-h 127.0.0.1 -p {port} -k ''")
        yield [
            programs / "psql",
            "-XqAt",
            "-v",
            "ON_ERROR_STOP=1",
            f"postgresql://test@127.0.0.1:{port}/postgres",
        ]
        run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture
def psql(server):
    def run(script, fails=False):
        done = subprocess.run(server, input=script, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout.strip()

    run("drop schema public cascade; create schema public")
    return run


def script_of(database):
    return cli("export", "--to", "postgres", "--db", database.path).stdout


def scores(psql, word_lists, method):
    lists = json.dumps(word_lists).replace("'", "''")
    return json.loads(
        psql(f"""
        select json_agg(scores order by place) from (
            select place, (
                select json_agg(probability)
                from predict_words(array(select json_array_elements_text(words)), method => '{method}')
            ) as scores
            from json_array_elements('{lists}') with ordinality as lists (words, place)
        ) as scored
    """)
    )


def test_scores_agree_on_the_facebook_test_file(trained, psql, db):
    facebook, test = trained("facebook"), pd.read_parquet(corpus("facebook", "test"))
    emotions = list(facebook.info().emotions[0])
    db.load(test, id="id", emotions=emotions)
    by_id = dict(rows(db, "select id, list(word) from tokens, range(occurrences) group by id"))
    words = [list(by_id.get(id, [])) for id in test.id]
    assert {"😂", "beyoncé", "don't"} <= {word for each in words for word in each}
    psql(script_of(facebook))
    for method in METHODS:
        step = 1 if method == "refined" else 10
        expected = facebook.predict(test[::step], method=method)[emotions]
        assert_close(scores(psql, words[::step], method), expected)
    for view in ("dictionary", "dictionary_min", "dictionary_refined"):
        assert int(psql(f"select count(*) from {view}")) == len(facebook.query(f"from {view}"))
    assert 'no method "magic"' in psql(
        "select * from predict_words(array['a'], 'magic')", fails=True
    )


def test_running_it_again_replaces_it_in_one_transaction(trained, awkward, psql):
    psql(script_of(trained("semeval")))
    psql("create view mine as select count(distinct emotion) from dictionary")
    awkward.load(
        awkward.query("from document_emotions limit 2").assign(text="\\. back\\slash $$ ,")
    )
    awkward.build(pairs=True, amplify=2)
    script = script_of(awkward)
    psql(script.replace("\ncommit;", "\nselect 1 / 0; commit;"), fails=True)
    assert psql("select count(*) from dictionary where emotion = 'anger'") != "0"

    psql(script)
    assert psql("select * from mine") == str(len(AWKWARD))
    assert psql("select emotion from predict_words(array['zzz'])").splitlines() == AWKWARD
    texts = [*AWKWARD, "\\. back\\slash $$ ,"]
    for method in ("refined", "tfidf"):
        expected = awkward.predict(pd.DataFrame({"text": texts}), method=method)[AWKWARD]
        assert_close(scores(psql, [text.split() for text in texts], method), expected)


@pytest.mark.parametrize("voted", [False, True])
def test_words_known_only_from_a_lexicon(db, psql, voted):
    db.load([pd.read_csv(SAMPLE)[:50]] * voted, emotions="angry,sad", lexicon="english")
    psql(script_of(db))
    texts = ["hurricane", "hurricane fraud hurricane"]
    expected = db.predict(pd.DataFrame({"text": texts}))[["angry", "sad"]].dropna()
    assert_close(scores(psql, [text.split() for text in texts], "refined"), expected)
