"""The published figures, and the reference figures on real corpora."""

import pytest
from support import cli, cli_rows, corpus, emotions_of


def test_the_first_papers_figures():
    emotions = ",".join(emotions_of("semeval"))
    cli("load", corpus("semeval", "train"), "--emotions", emotions, "--stem", "english")
    [info] = cli_rows("info")
    assert info["words"] == pytest.approx(2380, rel=0.04)
    assert info["pruned_by_max"] == info["pruned_by_ave"] == 0
    assert info["pruned_by_min"] / info["words"] == pytest.approx(0.6866, abs=0.01)
    for tested, published in (("--on-training", 0.86), (corpus("semeval", "test"), 0.36)):
        rtf, _ = cli_rows("evaluate", tested, "--method", "rtf")
        assert rtf["pearson"] == pytest.approx(published, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "tokenizer", "baseline", "rtf", "refined"),
    [
        ("semeval", "words", 0.133, 0.342, 0.35),
        ("facebook", "words", 0.199, 0.385, 0.575),
        ("sina", "whitespace", 0.510, 0.555, 0.68),
        ("weibo", "rjieba", 0.286, 0.465, 0.52),
        ("naver", "kiwi", 0.712, 0.734, 0.78),
    ],
)
def test_reference_figures(trained, name, tokenizer, baseline, rtf, refined):
    database = trained(name)
    assert database.info().tokenizer[0] == tokenizer
    measured = database.evaluate(corpus(name, "test")).set_index("method")
    pearson = measured.pearson
    if name in ("facebook", "sina", "naver"):
        assert 0.75 <= measured.in_range["refined"] <= 0.85
    assert pearson["baseline"] == pytest.approx(baseline, abs=0.001)
    assert pearson["rtf"] == pytest.approx(rtf, abs=0.015)
    assert pearson["refined"] >= refined


@pytest.mark.slow
def test_telling_words_are_ones_a_person_would_nod_at(trained):
    words = trained("facebook").words(top=20)
    by_emotion = words.groupby("emotion").word.agg(set)
    assert {"rape", "prosecutors"} <= by_emotion["angry"]
    assert {"dies", "earthquake"} <= by_emotion["sad"]
    assert not {"superyacht", "ms804"} & set(words.word)
    assert not {"홍합", "신촌동", "수표"} & set(trained("naver").words(top=20).word)
    assert not {"the", "and", "over", "your"} & set(trained("semeval").words(top=20).word)
