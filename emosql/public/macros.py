"""The macros in the file: the scoring files of the CLI, bound to a macro's arguments."""

from collections.abc import Callable
from dataclasses import dataclass

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, identifier, literal
from emosql.errors import listed
from emosql.model import scoring
from emosql.public import python_tokenizer
from emosql.store.database import TABLES, Store
from emosql.store.settings import Settings
from emosql.text import tokenizing

TEXT = "cast(input_text as varchar) as argument"
TABLES_READ = ("model", "summary")


@dataclass(frozen=True)
class Macro:
    parameters: str  # no column in sql/ may have these names: DuckDB would put the argument there
    arguments: str  # the columns that they become in the step `called`
    answer: Callable[[DuckScope, Settings], str]
    comment: str


def refresh(store: Store, earlier_stamp: str) -> None:
    engine, settings = store.engine, store.settings
    statements = []
    for name in TABLES_READ:
        statements.append(f"drop view if exists {_stamped(name, earlier_stamp)}")
        statements.append(f"create view {_stamped(name, settings.stamp)} as from {TABLES[name]}")
    engine.run("; ".join(statements))
    python_tokenizer.store_refusal(store, earlier_stamp)
    scope = store.scope.bind(
        **{name: _in_callers_db(_stamped(name, settings.stamp)) for name in TABLES_READ},
        called="_emosql_call",
        choice="_emosql_choice",
    )
    scope = scoring.with_any_method(scope)
    for name, macro in MACROS.items():
        answered = scope.bind(answer=macro.answer(scope, settings))
        body = answered.given(arguments=Sql(macro.arguments)).select("macro_frame")
        engine.run(
            f"create or replace macro main.{name}({macro.parameters}, "
            f"method := {literal(settings.method)}, db := null) as table {body}; "
            f"comment on macro table main.{name} is {literal(macro.comment)}"
        )


def _stamped(table: str, stamp: str) -> str:
    """A macro in an attached file looks for its tables in the caller's database.

    No other file has a view of this name, so the call fails there, and the name says why.
    """
    return "_emosql." + identifier(f"{table} {stamp}: USE the database of this macro first")


def _in_callers_db(view: str) -> str:
    return f"""query_table(concat('"' || db || '".', {literal(view)}))"""


def _with_terms(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = tokenizing.splitting(scope, settings.tokenizer)
    scope = scope.given(segment=Sql(python_tokenizer.macro_name(settings.stamp)))
    return tokenizing.with_terms(scope.using(segments="called_segments"), settings.tokenizer)


def _of_text(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = scope.using(texts="called_text").using(pieces="whole_texts")
    return tokenizing.counted_by_spelling(_with_terms(scope, settings)).using(
        matches="chosen_matches"
    )


def _predict_words(scope: DuckScope, settings: Settings) -> str:
    scope = tokenizing.with_given_words(scope.using(split="called_words"), settings.tokenizer)
    return tokenizing.counted_by_spelling(scope).using(matches="chosen_matches").relation("predict")


def _predict_table(scope: DuckScope, settings: Settings) -> str:
    scope = scope.unbind("counts", "lengths").bind(texts="_emosql_texts").using(vocabulary="model")
    scope = tokenizing.with_document_pieces(scope, settings.tokenizer)
    scope = _with_terms(scope.using(table_pieces="pieces").bind(pieces="_emosql_pieces"), settings)
    scope = scope.using(table_counts="counts").bind(counts="_emosql_counts")
    return (
        scope.using(weights="chosen_weights").given(kept_columns=Sql("")).relation("predict_table")
    )


def _top_words(scope: DuckScope, settings: Settings) -> str:
    scope = scope.given(emotion_choices=listed(settings.emotions, len(settings.emotions)))
    return scope.using(question="called_question", weights="chosen_weights").relation("top_words")


MACROS = {
    "predict": Macro(
        "input_text",
        TEXT,
        lambda scope, settings: _of_text(scope, settings).relation("predict"),
        "predict(text): each emotion's predicted share; NULL if no word is known.",
    ),
    "predict_words": Macro(
        "input_words",
        "cast(input_words as varchar[]) as argument",
        _predict_words,
        "predict_words(['a', 'b']): as predict, for text already cut into words.",
    ),
    "predict_table": Macro(
        "input_table",
        "null as argument",
        _predict_table,
        "predict_table('posts'): scores a table or view that has id and text.",
    ),
    "explain_prediction": Macro(
        "input_text",
        TEXT,
        lambda scope, settings: _of_text(scope, settings).relation("explain_prediction"),
        "explain_prediction(text): each word's part in each emotion's score.",
    ),
    "top_words": Macro(
        "input_emotion, input_count := 20",
        "input_emotion as argument, input_count as how_many",
        _top_words,
        "top_words(emotion, count): the emotion's most telling words.",
    ),
}
