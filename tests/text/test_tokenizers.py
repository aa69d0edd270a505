from pathlib import Path

import pytest
from support import EMOTIONS, assert_close, documents, rows

from emosql import EmosqlError
from emosql.text import tokenizing


def words_of(db, text, **options):
    db.load(documents((text, 1, 2, 3)), emotions=EMOTIONS, **options)
    return sorted(
        word for word, n in rows(db, "select word, occurrences from tokens") for _ in range(n)
    )


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ({}, "Don’t say 'no', DON'T! U.S. 3rd", "don't say no don't u s 3rd"),
        ({}, "Cafe\u0301 CAFÉ\nhy\u00adphen हिन्दी Привет", "café café hyphen हिन्दी привет"),
        ({}, "❤\ufe0flove😡😡 🇰🇷 👩\u200d🔧 👍🏽", "❤ love 😡 😡 🇰🇷 👩\u200d🔧 👍🏽"),
        ({"stem": "english"}, "Killed killing KILLS the cat's", "kill kill kill the cat"),
        ({"stem": "german"}, "Häuser Haus", "haus haus"),
        ({"tokenizer": "whitespace"}, "A, b\tc\u3000本报\u00a0讯\r\na,", "a, b c 本报 讯 a,"),
        (
            {"tokenizer": "ngrams"},
            "中文字abc猫, don't 한국",
            "中 文 字 中文 文字 abc 猫 don't 한 국 한국",
        ),
        ({"tokenizer": "jieba"}, "北京大学的学生，café 😡", "北京大学 的 学生 café 😡"),
        ({"tokenizer": "rjieba"}, "北京大学的学生，café 😡", "北京大学 的 学生 café 😡"),
        ({"tokenizer": "kiwi"}, "경찰이 범인을 잡았다 BTS 😡", "경찰 범인 잡 bts 😡"),
    ],
)
def test_words_are_the_same_in_loading_scoring_and_macros(db, options, text, words):
    assert words_of(db, text, **options) == sorted(words.split(" "))
    assert db.predict(documents((text, 0, 0, 0))).coverage[0] == 1
    explained = rows(
        db, "select distinct word from documents, explain_prediction(text, method := 'rtf')"
    )
    assert {word for (word,) in explained} == set(words.split(" "))


@pytest.mark.parametrize(
    ("text", "tokenizer"),
    [
        ("Police arrest 北京 man in the street", "words"),
        ("Полиция задержала мужчину", "words"),
        ("警方逮捕了 NBA 球员", "rjieba"),
        ("경찰이 NBA 선수를 체포했다", "kiwi"),
        ("警察が選手を逮捕しました", "ngrams"),
        ("ตำรวจจับกุมชายคนหนึ่ง", "ngrams"),
    ],
)
def test_auto_follows_the_script_and_says_so(db, caplog, text, tokenizer):
    words_of(db, text)
    assert db.info().tokenizer[0] == tokenizer
    assert f"Tokenizer: {tokenizer}" in caplog.text
    assert ("--tokenizer ngrams" in caplog.text) == (tokenizer in ("rjieba", "kiwi"))


@pytest.mark.parametrize(
    ("tokenizer", "text", "line"),
    [
        ("jieba", "他说北京下雨了", "北京下雨"),
        ("rjieba", "他说北京下雨了", "北京下雨 9000 n"),
        ("kiwi", "경찰수사가 끝났다", "경찰수사\tNNP\t5"),
    ],
)
def test_the_user_dictionary_is_stored_in_the_file(db, tokenizer, text, line):
    word = line.split()[0]
    assert word not in words_of(db, text, tokenizer=tokenizer)
    Path("words.txt").write_text(f"\ufeff{line}\n\n", encoding="utf-8")
    db.build(user_dict="words.txt")
    Path("words.txt").unlink()
    assert word in set(db.explain(text).word)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tokenizer": "spacy"}, 'no tokenizer "spacy".*rjieba'),
        ({"stem": "klingon"}, 'no stemmer "klingon".*english'),
        ({"tokenizer": "kiwi", "stem": "english"}, "--stem goes with"),
        ({"user_dict": __file__}, "--user-dict goes with"),
        ({"user_dict": "gone.txt"}, "no file gone.txt"),
    ],
)
def test_bad_options(db, options, message):
    with pytest.raises(EmosqlError, match=message):
        words_of(db, "some text", **options)
    assert not db.path.exists()


def test_batches_and_slices_change_nothing(db, monkeypatch):
    monkeypatch.setattr(tokenizing, "PARTS_PER_BATCH", 3)
    monkeypatch.setattr(tokenizing, "OCCURRENCES_PER_SLICE", 7)
    texts = [(f"cats w{number} cat", 1, 0, 0) for number in range(20)]
    db.load(documents(*texts), emotions=EMOTIONS, stem="english")
    assert rows(db, "select count(*) from tokens") == [(40,)]
    assert_close(db.query("select tf from tokens where word = 'cat'"), 2 / 3)
