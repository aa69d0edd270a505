"""Emotions over time, of voted documents and of saved predictions, and the stories behind them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import duckdb

from emosql.analysis.slicing import column_named, with_slice_named
from emosql.engine.duck import DuckScope, first_line
from emosql.engine.statements import Sql, enclosed, identifier
from emosql.errors import EmosqlError, counted, listed, quoted, require_choice, require_count
from emosql.messages import note
from emosql.model import scoring
from emosql.public import views
from emosql.store.database import Store

PERIODS = ("day", "week", "month")
FEWEST_DOCUMENTS = 10  # a period with fewer is drawn thin, and is no peak


@dataclass(frozen=True)
class Subject:
    """Which documents to follow, and how to divide them."""

    match: Sequence[str] = ()
    where: str | None = None
    by: str | None = None
    every: str = "day"
    emotion: str | None = None

    @property
    def choice(self) -> str:
        """What --match and --where keep, in words that can follow "documents"."""
        words = " or ".join(f"“{words}”" for words in self.match)
        parts = [words and f"with {words}", self.where and f"where {self.where}"]
        return ", ".join(filter(None, parts))


def followed(store: Store, subject: Subject) -> DuckScope:
    """Binds `followed` to the rows of `document_emotions` that --match and --where keep."""
    scope = store.scope.bind(document_emotions=views.view(store, "document_emotions"))
    if subject.match:
        scope = _with_matches(store, scope, subject.match)
    condition = enclosed(subject.where) if subject.where else True
    scope = scope.given(condition=condition).using(followed="followed")
    if subject.where:
        _check_condition(scope)
    return scope


def with_periods(store: Store, scope: DuckScope, subject: Subject) -> DuckScope:
    """Keeps the `periods` of `followed`, which may be none."""
    require_choice("period", subject.every, PERIODS)
    if subject.emotion is not None:
        require_choice("emotion", subject.emotion, scope.emotions)
    by = subject.by and column_named(store, scope.relation("document_emotions"), subject.by)
    return scope.given(
        every=subject.every,
        step=Sql(f"interval 1 {subject.every}"),
        slice=Sql(by or "null"),
        asked_emotion=subject.emotion,
        fewest_documents=FEWEST_DOCUMENTS,
    ).keep("periods")


def periods(store: Store, subject: Subject) -> DuckScope:
    """The same for the verb `trend`, which says what it leaves out."""
    if not store.scope.value("count(*)", "saved"):
        store.require_documents("trend")
    scope = with_periods(store, followed(store, subject), subject)
    shown = scope.value("coalesce(sum(documents), 0)", "periods")
    if not shown and not scope.value("count(published_at)", "all_series"):
        raise EmosqlError(
            "No document has a date. Load them, or save predictions, with --date COLUMN."
        )
    if left_out := scope.value("count(*)", "followed") - shown:
        note(f"Left out {counted(left_out, 'document')} with no date, no votes or no scores.")
    if not shown:
        note("No document matches.")
    return scope


def table(scope: DuckScope, subject: Subject, stories: int | None) -> str:
    """The periods or, in their place, so many stories of each."""
    if stories is not None:
        require_count("--stories", stories)
        select = scope.using(featured="leading_emotions").given(how_many=stories).select("stories")
    elif subject.emotion is not None:
        select = scope.given(asked_column=identifier(subject.emotion)).select("one_emotion_trend")
    else:
        select = scope.select("trend")
    return with_slice_named(scope, select, subject.by)


def _check_condition(scope: DuckScope) -> None:
    """On its own, as inside a larger query it could name that query's columns."""
    try:
        scope.engine.columns(scope.relation("followed"))
    except duckdb.BinderException as error:
        names = (name for name, _ in scope.engine.columns(scope.relation("document_emotions")))
        reason = first_line(error).partition(" Candidate")[0]
        raise EmosqlError(f"{reason} --where takes a condition on {listed(names)}.") from error


def _with_matches(store: Store, scope: DuckScope, match: Sequence[str]) -> DuckScope:
    tokenizer = replace(store.settings.tokenizer, pairs=False)
    typed = scoring.words_of_texts(scoring.with_texts(store.scope, match), tokenizer)
    asked = store.scope.bind(query_words=typed.keep("query_words").relation("query_words"))
    with_words = asked.value("coalesce(list(query_id), [])", "query_words")
    for number, words in enumerate(match, 1):
        if number not in with_words:
            raise EmosqlError(f"--match {quoted(words)} has no word that the tokenizer keeps.")

    # Saved predictions keep no word counts, so theirs are made now, for the asked words alone.
    saved = asked.keep("saved_texts", "query_vocabulary")
    saved = saved.using(texts="saved_texts", vocabulary="query_vocabulary")
    sides = {
        "matching_voted": asked.using(texts="stored"),
        "matching_saved": scoring.count_words(saved, tokenizer),
    }
    found = {
        name: side.keep("matching_texts").relation("matching_texts") for name, side in sides.items()
    }
    return scope.bind(**found).using(document_emotions="matching_documents")
