"""The macros in the file: the scoring files of the CLI, bound to a macro's arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, identifier, literal
from emosql.errors import listed
from emosql.store.database import TABLES, Store
from emosql.store.settings import Settings
from emosql.text import tokenizing
from emosql.text.segmenters import segmenter

CALL = "_emosql_call"
TEXT = Sql("cast(input_text as varchar)")


@dataclass(frozen=True)
class Macro:
    parameters: str  # no column in sql/ may have these names: DuckDB would put the argument there
    answer: Callable[[DuckScope, Settings], DuckScope]
    comment: str


def refresh(store: Store, earlier_stamp: str) -> None:
    engine, settings = store.engine, store.settings
    stamped = {name: _stamped(name, settings.stamp) for name in ("model", "summary")}
    for name, view in stamped.items():
        engine.run(f"drop view if exists {_stamped(name, earlier_stamp)}")
        engine.run(f"create view {view} as from {TABLES[name]}")
    _store_refusal(store, earlier_stamp)
    scope = store.scope.bind(**stamped, known=stamped["model"]).given(
        method=Sql("counts._emosql_method"), chosen=Sql("scored_by"), argument=None, count=None
    )
    for name, macro in MACROS.items():
        body = macro.answer(scope, settings).select("macro_frame")
        engine.run(
            f"create or replace macro main.{name}({macro.parameters}, "
            f"method := {literal(settings.method)}) as table {body}; "
            f"comment on macro table main.{name} is {literal(macro.comment)}"
        )


def register_tokenizer(store: Store) -> None:
    """Lets this connection's macros use a Python tokenizer. It works on a read-only file too."""
    tokenizer, stamp = store.settings.tokenizer, store.settings.stamp
    if not tokenizer.needs_python or store.tokenizes_for == stamp:
        return

    def segment(parts: Any) -> Any:
        import pyarrow

        return pyarrow.array(segmenter(tokenizer)("\n".join(parts.to_pylist())).split("\n"))

    function = f"_emosql_python_{stamp}_{id(store)}"  # connections to one file share functions
    connection: Any = store.engine.connection
    connection.create_function(function, segment, ["VARCHAR"], "VARCHAR", type="arrow")
    store.engine.run(f"create temp macro {_segmenting(stamp)}(part) as {function}(part)")
    store.tokenizes_for = stamp


def _stamped(table: str, stamp: str) -> str:
    """A macro in an attached file looks for its tables in the caller's database.

    No other file has a view of this name, so the call fails there, and the name says why.
    """
    return "_emosql." + identifier(f"{table} {stamp}: USE the database of this macro first")


def _segmenting(stamp: str) -> str:
    return f"_emosql_segment_{stamp}"


def _store_refusal(store: Store, earlier_stamp: str) -> None:
    """A macro cannot name a missing Python function. A temporary macro hides this one instead."""
    tokenizer = store.settings.tokenizer
    catalog = identifier(store.engine.rows("select current_database()")[0][0])
    store.engine.run(f"drop macro if exists {catalog}.main.{_segmenting(earlier_stamp)}")
    if tokenizer.needs_python:
        refusal = (
            f"This database's tokenizer, {tokenizer}, needs Python. Use emosql query or "
            "emosql.connect(), give words to predict_words, or change to a SQL tokenizer: "
            f"emosql build {'--stem none' if tokenizer.stem else '--tokenizer ngrams'}"
        )
        store.engine.run(
            f"create macro main.{_segmenting(store.settings.stamp)}(part) as "
            f"cast(error({literal(refusal)}) as varchar)"
        )


def _with_terms(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = tokenizing.splitting(scope, settings.tokenizer)
    segments = (
        "(select part, regexp_extract_all("
        f"{_segmenting(settings.stamp)}(part), '[^ ]+') as words "
        f"from (select distinct word as part from {scope.relation('parts')}))"
    )
    return tokenizing.with_terms(scope.bind(segments=segments), settings.tokenizer)


def _with_method(relation: str) -> str:
    return f"(select rows.*, _emosql_method from {relation} as rows cross join {CALL})"


def _of_one_text(scope: DuckScope, file: str) -> DuckScope:
    scope = tokenizing.counted_by_spelling(scope)
    scope = scope.bind(counts=_with_method(scope.relation("counts")))
    return scope.bind(answer=scope.relation(file))


def _of_raw_text(scope: DuckScope, settings: Settings, file: str) -> DuckScope:
    scope = scope.bind(pieces=f"(select 1 as piece_id, _emosql_argument as piece from {CALL})")
    return _of_one_text(_with_terms(scope, settings), file).given(argument=TEXT)


def _predict_words(scope: DuckScope, settings: Settings) -> DuckScope:
    words = f"(select 1 as piece_id, _emosql_argument as parts from {CALL})"
    scope = tokenizing.with_given_words(scope.bind(split=words), settings.tokenizer)
    return _of_one_text(scope, "predict").given(argument=Sql("cast(input_words as varchar[])"))


def _predict_table(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = scope.bind(texts="_emosql_texts", vocabulary=scope.relation("model"))
    scope = tokenizing.with_document_pieces(scope, settings.tokenizer)
    scope = scope.bind(table_pieces=scope.relation("pieces"), pieces="_emosql_pieces")
    scope = _with_terms(scope, settings)
    scope = scope.bind(table_counts=f"({scope.select('counts')})", counts="_emosql_counts")
    scope = scope.bind(
        lengths=f"({scope.select('lengths')})", counts=_with_method("_emosql_counts")
    )
    return scope.bind(answer=scope.given(kept_columns=Sql("")).relation("predict_table"))


def _top_words(scope: DuckScope, settings: Settings) -> DuckScope:
    choices = literal(f'". Choose from {listed(settings.emotions, len(settings.emotions))}.')
    emotion = (
        f"case when list_contains({literal(settings.emotions)}, input_emotion) then input_emotion "
        f"else error(concat('There is no emotion \"', input_emotion, {choices})) end"
    )
    words = (
        "(select model.*, not is_pair as is_word, _emosql_method as scored_by, _emosql_argument "
        f"from {scope.relation('model')} as model cross join {CALL})"
    )
    scope = scope.bind(strengths=words).given(
        emotion=Sql("_emosql_argument"), how_many=Sql(f"(select _emosql_count from {CALL})")
    )
    return scope.bind(answer=scope.relation("top_words")).given(
        argument=Sql(emotion), count=Sql("input_count")
    )


MACROS = {
    "predict": Macro(
        "input_text",
        lambda scope, settings: _of_raw_text(scope, settings, "predict"),
        "predict(text, method := ...): each emotion's predicted share; NULL if no word is known.",
    ),
    "predict_words": Macro(
        "input_words",
        _predict_words,
        "predict_words(['a', 'b'], method := ...): as predict, for text already cut into words.",
    ),
    "predict_table": Macro(
        "input_table",
        _predict_table,
        "predict_table('posts', method := ...): scores a table or view that has id and text.",
    ),
    "explain_prediction": Macro(
        "input_text",
        lambda scope, settings: _of_raw_text(scope, settings, "explain_prediction"),
        "explain_prediction(text, method := ...): each word's part in each emotion's score.",
    ),
    "top_words": Macro(
        "input_emotion, input_count := 20",
        _top_words,
        "top_words(emotion, count, method := ...): the emotion's most telling words.",
    ),
}
