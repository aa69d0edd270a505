"""A snapshot attached to someone else's file, in clients that have never heard of emosql."""

import json
import shutil

import pandas as pd
import pytest
from support import SAMPLE_EMOTIONS, assert_close
from test_clients import TEXTS, VERSIONS, client

import emosql
from emosql.engine.statements import identifier, literal
from emosql.public.macros import MACROS

TEXT = "'Council hid flood warning, bribes and fraud'"
ARGUMENTS = {
    "predict_words": "['fraud', 'bribes']",
    "predict_table": "'posts'",
    "top_words": "'angry', 30",
    "similar_documents": f"{TEXT}, 3",
}


def connection(version, *statements):
    """It has no file of its own until a statement attaches one."""
    results = client(version, ":memory:", *statements)
    assert not [result for result in results if isinstance(result, str)]
    return results


def scores(database):
    return database.predict(pd.DataFrame({"text": TEXTS}))[SAMPLE_EMOTIONS].to_numpy()


@pytest.mark.parametrize("alias", ["emo", "Kim's news.2-x"])
def test_a_stored_view_follows_each_publish(sample, alias):
    attach = f"attach 'bi.duckdb' as {identifier(alias)} (read_only)"
    sample.publish("bi.duckdb")
    ask = f"{attach}; attach '{{}}.duckdb' as warehouse (read_only); select shares.* from warehouse.scored order by id"
    before = scores(sample)
    for version in VERSIONS:
        connection(
            version,
            f"{attach}; attach '{version}.duckdb' as made; use made",
            f"create table posts as select unnest([1, 2, 3]) as id, unnest({literal(TEXTS)}) as headline",
            f"create view scored as select id, {identifier(alias)}.reactions(headline, db := {literal(alias)}) "
            "as shares from posts",
        )
        assert_close(*connection(version, ask.format(version)), before)

    sample.remove(where="text ilike '%flood%' or text ilike '%bribes%'")
    sample.publish("bi.duckdb")
    after = scores(sample)
    assert abs(after - before).max() > 0.01
    for version in VERSIONS:
        assert_close(*connection(version, ask.format(version)), after)


def test_with_two_files_attached_every_macro_answers_from_its_own(sample):
    shutil.copy(sample.path, "other.duckdb")
    other = emosql.connect("other.duckdb")
    other.remove(where="text ilike '%bribes%'")
    other.build(tokenizer="whitespace")
    sample.publish("a.duckdb")
    other.publish("b.duckdb")
    posts = f"create temp table posts as select 1 as id, {TEXT} as text"
    attach = f"attach 'a.duckdb' as a (read_only); attach 'b.duckdb' as b (read_only); {posts}"

    def calls(prefix, option):
        return [
            f"{'select' if macro.is_scalar else 'from'} {prefix}{name}({ARGUMENTS.get(name, TEXT)}{option})"
            for name, macro in MACROS.items()
        ]

    def answers(version, *statements):
        results = connection(version, attach, *statements)
        return [
            json.loads(json.dumps(rows), parse_float=lambda x: round(float(x), 9))
            for rows in results[1:]
        ]

    for version in VERSIONS:
        named = answers(version, *calls("a.", ", db := 'a'"), *calls("b.", ", db := 'b'"))
        at_home = answers(
            version, *(f"use {file}; {call}" for file in "ab" for call in calls("", ""))
        )
        assert named == at_home
        for name, from_a, from_b in zip(MACROS, named, named[len(MACROS) :], strict=False):
            assert from_a and from_a != from_b, name
