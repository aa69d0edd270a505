"""The words that the rules make of a text, wherever they run."""

import html
import html.entities
import json
import os
import random
import subprocess
import sys
import unicodedata
from collections import Counter
from itertools import pairwise

import duckdb
import pytest
from support import EMOTIONS, ROOT, cli, cli_rows, documents, need

from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.store.settings import Tokenizer
from emosql.text import characters, tokenizing

WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
CASES = {
    # Links
    "closes https://t.example/Ab3?utm=x fxn.ws/1abc a@b.example": "closes",
    "See:HTTP://A.example/x_(y), (www.b.example) or bit.ly/3x…now": "see or now",
    "a http://b.example/?c=1&amp;copy=2&d=3 mailto:jo.o'neil+x@e.co.uk f": "a f",
    "https://de.example/wiki/Köln https://ko.example/wiki/서울 pic.twitter.com/x1 ok": "ok",
    "详情http://t.cn/Rx1网友说": "详情 网友说",
    "Amazon.com, bbc.co.uk.": "amazon bbc",
    "It ended.Then awww.so and/or 3.5/5 @jo #tag": "it ended then awww so and or 3 5 5 jo tag",
    # Markup
    '<p class="lead">Roads &amp; bridges<br/>don&#39;t open': "roads bridges don't open",
    "a < b and c > d": "a b and c d",
    "x<y and z>w <Parasite> <기생충>": "x y and z w parasite 기생충",
    "<A HREF='x y' title=\"a > b\"\n hidden>one</A><BR><img src=a.png alt=b />two": "one two",
    "<!DOCTYPE html><!-- a note --><style>p { top: 0 }</style><script>if (i<n) f()</script>ok": "ok",
    "caf&eacute; caf&#xE9; a&nbsp;b it&amp;#8217;ll won&#146;t &#xFB02;ood &quot": "café café a b it'll won't flood",
    "AT&T; R&amp;D rock&roll; x&#0;y &#xD800; &#9999999;": "at t r d rock roll x y",
    # Spellings
    "ＦＬＯＯＤ 𝗙𝗟𝗢𝗢𝗗 ﬂood ⓕⓛⓞⓞⓓ flo\u2060od\u200e": "flood flood flood flood flood",
    "ΣΕΙΣΜΟΣ σεισμος Σεισμός": "σεισμος σεισμος σεισμος",
    "حَزِين حـــزين حزين ﺣﺰﻳﻦ שָׁלוֹם": "حزين حزين حزين حزين שלום",
    "น\u0e49\u0e33 น\u0e4d\u0e49\u0e32 น\u0e49\u0e4d\u0e32": "น้ำ น้ำ น้ำ",
    "ｶﾞｽ ガス ⼈ ㅋㅋ İZMİR i\u0307zmir ٢٠٢١": "ガス ガス 人 ㅋㅋ izmir izmir 2021",
    "Brand™ CO₂ 10㎞ 10½ ①경제": "brand co2 10km 10 1 2 1 경제",
    "می\u200cخواهم میخواهم ශ්\u200dරී": "میخواهم میخواهم ශ්රී",
    # Apostrophes
    "Trump's TRUMP’S 'Trump's' Jones' U.S.'s": "trump trump trump jones u s",
    "l'inondation L’École jusqu'à qu'il dell'acqua": "inondation école à il acqua",
    "don't donʼt don´t o'brien O'Shea c'mon aujourd'hui": "don't don't don't o'brien o'shea c'mon aujourd'hui",
    "‘오징어’는 说'ok'吧 '한'p": "오징어 는 说 ok 吧 한 p",
    # Emoticons and emoji
    ":( :-) <3 great:))) ;) :'( :D :-P </3 &lt;3 <333 ^_^ :/": ":( :-) <3 great :) ;) :'( :d :-p </3 <3 <3 ^_^ :/",
    "Update:(video) 提示:(图) p<30 x<3.5 Note:Dogs 1:p f=(a)": "update video 提示 图 p 30 x 3 5 note dogs 1 p f a",
    "▶️ ⬛ 🙂‍↔️ ↗️ 1️⃣ #️⃣ ♥️♥ ©": "▶ ⬛ 🙂‍↔ ↗ 1⃣ #⃣ ♥ ♥",
    f"{WALES}!": WALES,
}  # fmt: skip
SCRAPS = [
    *"<>&;:=()'’\"./@-_^#3sdlpaΣςéİ\t\n中한ー😡\u200d\u0301\u200c\ufe0fＡ𝗙½ำาํ่", *[" "] * 12, "<b>", "</b>",
    "<a href=", '"x y"', "<!--", "-->", "<script>", "</script>", "&amp;", "&lt;", "&#32;", "&#39;", "&nbsp;",
    "http://", "www.", ".com", "t.co/", "word", "Trump", "l'", "'s", ":-)", "<3", "🇰", "🏽",
]  # fmt: skip


@pytest.fixture(scope="module")
def scope():
    return Scope(DuckDB(duckdb.connect()))


def given(scope, texts):
    table = scope.engine.table("texts", "select 0 as doc, '' as text limit 0")
    scope.engine.run(
        f"insert into {table} select generate_subscripts($1, 1), unnest($1)", [list(texts)]
    )
    return scope.bind(texts=table, pieces=f"(select doc as piece_id, text as piece from {table})")


def whole(scope, texts, name="words"):
    """Each text as one piece, as the macros have it."""
    split = tokenizing.splitting(given(scope, texts), Tokenizer(name)).relation("split")
    return [parts for _, parts in scope.engine.rows(f"from {split} order by piece_id")]


def in_pieces(scope, texts, name):
    found = tokenizing.find_terms(given(scope, texts), Tokenizer(name))
    counts = [Counter() for _ in texts]
    for doc, word in scope.engine.rows(
        f"select doc, word from {found.relation('document_pieces')} "
        f"join {found.relation('pieces')} using (piece) join {found.relation('terms')} using (piece_id)"
    ):
        counts[doc - 1][word] += 1
    return counts


def jumbles(seed, scraps=SCRAPS):
    rng = random.Random(seed)
    return ["".join(rng.choices(scraps, k=rng.randint(1, 14))) for _ in range(8000)]


def test_each_case(scope):
    assert dict(zip(CASES, map(" ".join, whole(scope, CASES)), strict=True)) == CASES


def test_each_case_through_the_cli_and_a_macro_on_an_old_client():
    documents(*((text, 1, 2, 3) for text in CASES)).to_csv("cases.csv", index=False)
    cli("load", "cases.csv", "--emotions", ",".join(EMOTIONS), "--id", "id", "--tokenizer", "words")
    expected = {f"d{at}": Counter(words.split()) for at, words in enumerate(CASES.values())}
    loaded = {id: Counter() for id in expected}
    for row in cli_rows("query", "from tokens"):
        loaded[row["id"]][row["word"]] = row["occurrences"]
    assert loaded == expected

    old = ROOT / ".venv" / "clients" / "1.4.5"
    need(old.is_dir(), "DuckDB 1.4.5")
    query = "select distinct id, word from documents, explain_prediction(text, method := 'rtf')"
    done = subprocess.run(
        [sys.executable, ROOT / "tests" / "client.py", "emosql.duckdb"],
        input=json.dumps([query]),
        env=os.environ | {"PYTHONPATH": str(old)},
        capture_output=True,
        text=True,
    )
    version, [explained] = json.loads(done.stdout)
    assert version == "1.4.5"
    assert sorted(explained) == sorted([id, word] for id in expected for word in expected[id])


@pytest.mark.parametrize("name", ["words", "ngrams", "whitespace"])
def test_cutting_a_text_at_its_spaces_changes_no_word(scope, name):
    texts = jumbles(1)
    both = zip(texts, in_pieces(scope, texts, name), whole(scope, texts, name), strict=True)
    assert [text for text, counts, words in both if counts != Counter(words)] == []


def test_a_word_is_its_own_word(scope):
    words = sorted({word for parts in whole(scope, [*jumbles(2), *CASES]) for word in parts})
    again = zip(words, whole(scope, words), strict=True)
    assert [(word, parts) for word, parts in again if parts != [word]] == []


def test_plain_pieces_have_the_words_that_the_rules_would_give(scope):
    marks = "“”–—…·，。、：；！？～（）〈〉《》「」『』【】"
    texts = jumbles(3, [*map(chr, range(9, 127)), *"àÿ÷Ая一鿿가힣", *marks, "www", "com"])
    assert whole(scope, texts) == whole(scope, [f"{text} ©" for text in texts])


def test_every_entity_reads_as_in_a_browser(scope):
    texts = [f"a&{name}b" for name in html.entities.html5 if name.endswith(";")]
    assert whole(scope, texts) == whole(scope, map(html.unescape, texts))


def test_every_variant_of_a_letter_reads_as_its_nfkc(scope):
    letters = [chr(code) for code in characters.plain_forms() if chr(code).isalpha()]
    assert len(letters) > 2000
    texts = [f"x{letter}x" for letter in letters if "FILLER" not in unicodedata.name(letter)]
    normal = [unicodedata.normalize("NFKC", text) for text in texts]
    assert whole(scope, texts) == whole(scope, normal)


def test_the_stored_facts_are_the_libraries():
    if characters.facts()["unicode_version"] != unicodedata.unidata_version:
        pytest.skip("this Python has another version of Unicode")
    assert characters.facts() == characters.derived()


@pytest.mark.parametrize("name", ["words", "whitespace"])
def test_accents_are_limited_and_long_runs_are_not(scope, name):
    runs = ["洪水" * 100_000, "น้ำท่วม" * 30_000]
    [piled], *kept = whole(scope, ["q" + "\u0301\u0323" * 250_000 + "x", *runs], name)
    assert piled == "q" + "\u0323" * 50 + "\u0301" * 50 + "x"
    assert kept == [[run] for run in runs]


def test_whitespace_applies_none_of_the_rules(scope):
    text = "<a b=c> &amp; http://t.co/x trump's ﬂood"
    assert whole(scope, [text], "whitespace") == [text.split()]
    assert in_pieces(scope, [text], "whitespace") == [Counter(text.split())]


def test_pairs_reach_across_markup(scope):
    tokenizer = Tokenizer("words", pairs=True)
    found = tokenizing.find_terms(given(scope, ['not <i class="a b">so</i> good']), tokenizer)
    pairs = scope.engine.rows(f"select word from {found.relation('terms')} where is_pair")
    assert {pair for (pair,) in pairs} == set(map(" ".join, pairwise(["not", "so", "good"])))
