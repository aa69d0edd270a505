"""A database of each released format keeps opening, whole. Never write these files again."""

import gzip

import pytest
from support import ROOT, assert_close, documents, rows

from emosql.store.database import FORMAT_VERSION


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_format_reads_scores_and_takes_a_load(db, version):
    stored = ROOT / "tests" / "formats" / f"{version}.duckdb.gz"
    db.path.write_bytes(gzip.decompress(stored.read_bytes()))
    scandal = documents(("scandal", 0, 0, 0))
    assert_close(db.predict(scandal, method="rtf")[["angry", "sad", "happy"]], [[0.9, 0.1, 0]])
    assert db.load(documents(("tax scandal", 1, 9, 0))).replaced == 1
    assert_close(db.query("from predict('scandal', method := 'rtf')").probability, [0.1, 0.9, 0])
    assert rows(db, "select id, page from documents order by id") == [("d0", "cnn"), ("d1", "cnn")]
    saved = "select (select count(*) from predictions), (select count(*) from evaluations), note"
    assert rows(db, f"{saved} from notes") == [(2, 7, "mine")]
