import tempfile
from pathlib import Path

import duckdb
import pytest
from support import EMOTIONS, assert_close, documents, rows

from emosql import EmosqlError
from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.store.settings import Tokenizer
from emosql.text import segmenters, tokenizing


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
        (
            {"tokenizer": "kiwi"},
            "불합격 무혐의로 부적절한 돕지 않았다 아니다 못했다 don't :(",
            "불합격 무혐의 부적절 돕 않 아니 못 하 don't :(",
        ),
        *(
            (
                {"tokenizer": name},
                "２０２１年ＧＤＰ，我在café喝咖啡don't说Привет",
                "2021 年 gdp 我 在 café 喝咖啡 don't 说 привет",
            )
            for name in ("jieba", "rjieba")
        ),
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
        ("県知事選挙、現職が再選", "ngrams"),
        ("東京都知事選挙、現職再選", "ngrams"),
        ("颱風來襲，臺北市宣布停班停課", "rjieba"),
        ('<a href="https://news.example/2021/flood-closes-roads">洪水</a>', "rjieba"),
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


@pytest.mark.parametrize(
    ("tokenizer", "text", "words"),
    [
        (
            "jieba",
            "我看哈利·波特和COVID-19新闻 covid-190",
            "我 看 哈利·波特 和 covid-19 新闻 covid 190",
        ),
        ("rjieba", "我看哈利·波特和café哈利·波特 C++", "我 看 哈利·波特 和 café 哈利·波特 c++"),
        ("kiwi", "K-팝을 COVID-19가 covid-19", "k-팝 covid-19 covid-19"),
    ],
)
def test_a_users_word_with_punctuation_stays_whole(db, tokenizer, text, words):
    Path("words.txt").write_text("哈利·波特\nｃｏｖｉｄ-19\nK-팝\nC++\n", encoding="utf-8")
    assert words_of(db, text, tokenizer=tokenizer, user_dict="words.txt") == sorted(words.split())
    explained = rows(db, "select word from documents, explain_prediction(text, method := 'rtf')")
    assert {word for (word,) in explained} == set(words.split())


def test_a_users_word_that_the_rules_take_apart_is_refused(db):
    Path("words.txt").write_text("McDonald's\n", encoding="utf-8")
    with pytest.raises(EmosqlError, match=r'cannot be kept whole.*"mcdonald"'):
        words_of(db, "麦当劳", user_dict="words.txt")


def test_jieba_leaves_the_temporary_folder_alone(tmp_path, monkeypatch, capfd):
    (tmp_path / "jieba.cache").mkdir()  # as another user's, it can be neither read nor replaced
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert segmenters.segmenter.__wrapped__(Tokenizer("jieba"))("北京的学生") == "北京 的 学生"
    assert [path.name for path in tmp_path.iterdir()] == ["jieba.cache"]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["jieba", "rjieba"])
def test_chinese_is_cut_alike_in_portions_and_alone(name):
    parts = [
        "é",
        "北京大学的学生",
        ":(",
        "😡",
        "abc1",
        "在café喝",
        "学生é",
        "é学生",
        "好" * 2500,
        "é",
    ]
    segment = segmenters.segmenter(Tokenizer(name))
    lines = segment("\n".join(parts)).split("\n")
    assert lines == list(map(segment, parts))
    assert all("" not in line.split(" ") for line in lines)
    assert [line.replace(" ", "") for line in lines] == parts


def test_known_segments_are_not_divided_again(monkeypatch):
    scope = Scope(DuckDB(duckdb.connect())).bind(
        known_segments="(select '北京大学' as part, ['北', '京大学'] as words)"
    )

    def found(text):
        texts = f"(select 1 as doc, '{text}' as text)"
        terms = tokenizing.find_terms(scope.bind(texts=texts), Tokenizer("rjieba"))
        return terms.value("list(word order by word)", "terms"), terms.value(
            "list(part)", "new_segments"
        )

    assert found("北京大学 学生") == (["京大学", "北", "学生"], ["学生"])
    monkeypatch.delattr(segmenters, "segmenter")
    assert found("北京大学") == (["京大学", "北"], None)


def test_batches_and_slices_change_nothing(db, monkeypatch):
    monkeypatch.setattr(tokenizing, "PARTS_PER_PORTION", 3)
    monkeypatch.setattr(tokenizing, "PORTIONS_PER_BATCH", 2)
    monkeypatch.setattr(tokenizing, "OCCURRENCES_PER_SLICE", 7)
    texts = [(f"cats w{number} cat", 1, 0, 0) for number in range(20)]
    db.load(documents(*texts), emotions=EMOTIONS, stem="english")
    assert rows(db, "select count(*) from tokens") == [(40,)]
    assert_close(db.query("select tf from tokens where word = 'cat'"), 2 / 3)
