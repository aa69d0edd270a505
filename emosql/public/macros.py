"""The macros in the file: the scoring files of the CLI, bound to a macro's arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, identifier, literal
from emosql.errors import listed
from emosql.model import scoring
from emosql.model.methods import METHODS
from emosql.model.neighbours import with_neighbours
from emosql.public import python_tokenizer
from emosql.store.database import TABLES, Store
from emosql.store.settings import Settings, name_key
from emosql.text import tokenizing

TEXT = "cast(input_text as varchar)"
TABLES_READ = (
    *("model", "summary", "ranges", "audiences", "audience_weights", "stop_terms"),
    *("stored", "counts", "profiles"),
)


@dataclass(frozen=True)
class Macro:
    parameters: str  # no column in sql/ may have these names: DuckDB would put the argument there
    argument: str  # the first of them, as the body reads it
    answer: Callable[[DuckScope, Settings], str]
    comment: str
    options: tuple[str, ...] = ("method", "readers")  # beside db
    is_scalar: bool = False
    count: str = "null"


def refresh(store: Store, earlier_stamp: str) -> None:
    engine, settings = store.engine, store.settings
    statements = []
    for name in TABLES_READ:
        statements.append(f"drop view if exists {_stamped(name, earlier_stamp)}")
        statements.append(f"create view {_stamped(name, settings.stamp)} as from {TABLES[name]}")
    engine.run("; ".join(statements))
    python_tokenizer.store_refusal(store, earlier_stamp)
    scope = _in_frame(store.scope, settings)
    for name, macro in MACROS.items():
        if f"{name}()" not in settings.users_names:
            engine.run(_definition(scope, settings, name, macro))


def _in_frame(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = scope.bind(
        **{name: _in_callers_db(_stamped(name, settings.stamp)) for name in TABLES_READ},
        bound_arguments="_emosql_call",
        choice="_emosql_choice",
    )
    offered = [settings.only_method] if settings.only_method else list(METHODS)
    fitted = [method.name for method in METHODS.values() if method.is_fitted]
    return scoring.with_any_method(scope).given(
        offered_methods=offered,
        method_choices=", ".join(offered),
        methods_with_audiences=fitted if settings.audience else [""],
        no_audiences=f"readers := needs the method {', '.join(fitted)}, and a database built with --audience.",
    )


def _definition(scope: DuckScope, settings: Settings, name: str, macro: Macro) -> str:
    defaults = {"method": settings.default_method, "readers": None}
    options = "".join(f", {option} := {literal(defaults[option])}" for option in macro.options)
    arguments = {
        f"{option}_argument": Sql(option) if option in macro.options else default
        for option, default in defaults.items()
    }
    answered = scope.bind(answer=macro.answer(scope, settings))
    body = answered.given(argument=Sql(macro.argument), count=Sql(macro.count), **arguments).select(
        "macro_frame"
    )
    kind = "" if macro.is_scalar else "table"
    return (
        f"create or replace macro main.{name}({macro.parameters}{options}, db := null) as {kind} ({body}); "
        f"comment on macro {kind} main.{name} is {literal(macro.comment)}"
    )


def _stamped(table: str, stamp: str) -> str:
    """A macro in an attached file looks for its tables in the caller's database.

    No other file has a view of this name, so the call fails there, and the name says why.
    """
    return "_emosql." + identifier(
        f"{table} {stamp}: USE the database of this macro first, or name it with db :="
    )


def _in_callers_db(view: str) -> str:
    return f"""query_table(concat('"' || db || '".', {literal(view)}))"""


def _with_terms(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = tokenizing.splitting(scope, settings.tokenizer)
    scope = scope.given(segment=Sql(python_tokenizer.macro_name(settings.stamp)))
    return tokenizing.with_terms(scope.using(segments="called_segments"), settings.tokenizer)


def _words_of_text(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = scope.using(texts="called_text", readership="called_text").using(pieces="whole_texts")
    return _with_terms(scope, settings)


def _scored(scope: DuckScope, settings: Settings) -> DuckScope:
    scope = tokenizing.counted_by_spelling(scope).using(matches="chosen_matches")
    return scoring.with_audiences(scope) if settings.audience else scope


def _of_text(scope: DuckScope, settings: Settings, file: str) -> str:
    return _scored(_words_of_text(scope, settings), settings).relation(file)


def _reading_once(scope: DuckScope, name: str) -> DuckScope:
    return scope.using(repeated=name).bind(**{name: "_emosql_once"})


def _explain_prediction(scope: DuckScope, settings: Settings) -> str:
    scope = tokenizing.counted_by_spelling(_words_of_text(scope, settings)).using(
        matches="chosen_matches"
    )
    scope = _reading_once(scope, "matches")
    scope = scoring.with_audiences(scope) if settings.audience else scope
    return scope.using(rest="explain_prediction").relation("once")


def _predict_range(scope: DuckScope, settings: Settings) -> str:
    scope = _reading_once(_scored(_words_of_text(scope, settings), settings), "scores")
    return scope.using(rest="predict_range").relation("once")


def _predict_words(scope: DuckScope, settings: Settings) -> str:
    scope = scope.using(split="called_words", readership="called_words")
    return _scored(tokenizing.with_given_words(scope, settings.tokenizer), settings).relation(
        "predict"
    )


def _predict_table(scope: DuckScope, settings: Settings) -> str:
    scope = scope.unbind("counts", "lengths").bind(
        texts="_emosql_texts", readership="_emosql_texts"
    )
    scope = tokenizing.with_document_pieces(scope.using(vocabulary="model"), settings.tokenizer)
    scope = _with_terms(scope.using(table_pieces="pieces").bind(pieces="_emosql_pieces"), settings)
    counts = tokenizing.joined_by_id(scope).relation("counts")
    scope = (
        scope.using(weights="chosen_weights")
        .bind(table_counts=counts)
        .bind(counts="_emosql_counts")
    )
    scope = scoring.with_audiences(scope) if settings.audience else scope
    named = (
        each.name
        for each in settings.others
        if name_key(each.name) == name_key(settings.audience or "")
    )
    column = identifier(next(named, "_emosql_audience"))
    return scope.given(kept_columns=Sql(""), audience_column=column).relation("predict_table")


def _top_words(scope: DuckScope, settings: Settings) -> str:
    scope = scope.given(emotion_choices=listed(settings.emotions, len(settings.emotions)))
    return scope.using(question="called_question", weights="chosen_weights").relation("top_words")


def _similar_documents(scope: DuckScope, settings: Settings) -> str:
    scope = _words_of_text(scope.using(voted="stored"), settings)
    how_many = Sql(f"(select how_many from {scope.relation('called')})")
    return with_neighbours(scope, settings, how_many).relation("similar_documents")


MACROS = {
    "reactions": Macro(
        "input_text",
        TEXT,
        partial(_of_text, file="reactions"),
        "reactions(text): a struct with each emotion's predicted share; NULL if no word is known.",
        is_scalar=True,
    ),
    "tokenize": Macro(
        "input_text",
        TEXT,
        lambda scope, settings: _words_of_text(scope, settings).relation("tokenize"),
        "tokenize(text): the list of its words, as the view tokens spells them.",
        options=(),
        is_scalar=True,
    ),
    "predict_range": Macro(
        "input_text",
        TEXT,
        _predict_range,
        "predict_range(text): each emotion's predicted share, and the range of eight in ten such texts.",
    ),
    "predict": Macro(
        "input_text",
        TEXT,
        partial(_of_text, file="predict"),
        "predict(text): each emotion's predicted share; NULL if no word is known.",
    ),
    "predict_words": Macro(
        "input_words",
        "cast(input_words as varchar[])",
        _predict_words,
        "predict_words(['a', 'b']): as predict, for text already cut into words.",
    ),
    "predict_table": Macro(
        "input_table",
        "null",
        _predict_table,
        "predict_table('posts'): scores a table or view that has id and text.",
    ),
    "explain_prediction": Macro(
        "input_text",
        TEXT,
        _explain_prediction,
        "explain_prediction(text): each word's part in each emotion's score.",
    ),
    "similar_documents": Macro(
        "input_text, input_count := 5",
        TEXT,
        _similar_documents,
        "similar_documents(text, count): the voted documents nearest by TF-IDF cosine.",
        options=(),
        count="input_count",
    ),
    "top_words": Macro(
        "input_emotion, input_count := 20",
        "input_emotion",
        _top_words,
        "top_words(emotion, count): the emotion's most telling words.",
        options=("method",),
        count="input_count",
    ),
}
