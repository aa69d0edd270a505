"""Emotions over time, of voted documents and of saved predictions."""

from collections.abc import Sequence
from dataclasses import replace

from emosql.analysis.slicing import column_named, with_slice_named
from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, enclosed
from emosql.errors import EmosqlError, counted, quoted, require_choice
from emosql.messages import note
from emosql.model import scoring
from emosql.public import views
from emosql.store.database import Store

PERIODS = ("day", "week", "month")


def periods(
    store: Store, match: Sequence[str], where: str | None, by: str | None, every: str
) -> DuckScope:
    """Binds `periods`, which may be empty."""
    require_choice("period", every, PERIODS)
    if not store.scope.value("count(*)", "saved"):
        store.require_documents("trend")
    documents = views.view(store, "document_emotions")
    conditions = [enclosed(where)] if where else []
    if match:
        conditions.append(Sql(f"text in ({_matching_texts(store, match)})"))
    followed = f"(from {documents} as document_emotions where {' and '.join(conditions) or 'true'})"
    scope = store.scope.bind(followed=followed)
    scope = scope.given(
        every=every, slice=Sql(column_named(store, documents, by) if by else "null")
    )
    scope = scope.keep("periods")
    left_out = scope.value("count(*)", "followed") - scope.value(
        "coalesce(sum(documents), 0)", "periods"
    )
    if left_out:
        note(f"Left out {counted(left_out, 'document')} with no date, no votes or no scores.")
    return scope


def table(store: Store, scope: DuckScope, by: str | None) -> str:
    if not scope.value("count(*)", "periods"):
        if not store.scope.value("count(published_at)", "all_series"):
            raise EmosqlError("No document has a date. Load them with --date COLUMN.")
        note("No document matches.")
    return with_slice_named(scope, scope.select("trend"), by)


def _matching_texts(store: Store, match: Sequence[str]) -> str:
    engine, scope = store.engine, store.scope
    tokenizer = replace(store.settings.tokenizer, pairs=False)
    typed = scoring.words_of_texts(scoring.with_texts(scope, match), tokenizer)
    asked = engine.table(
        "asked", f"select distinct piece_id as query_id, word from {typed.relation('terms')}"
    )
    with_words = {number for (number,) in engine.rows(f"select query_id from {asked}")}
    for number, words in enumerate(match, 1):
        if number not in with_words:
            raise EmosqlError(f"--match {quoted(words)} has no word that the tokenizer keeps.")

    def matching(scope: DuckScope) -> str:
        vocabulary = scope.relation("vocabulary")
        queries = f"(select query_id, word_id from {asked} left join {vocabulary} using (word))"
        return f"from ({scope.bind(queries=queries).select('matching_texts')})"

    # Saved predictions keep no word counts, so theirs are made now, for the asked words alone.
    texts = f"select row_number() over () as doc, text from (select distinct text from {scope.relation('saved')})"
    words = f"select row_number() over () as word_id, word from (select distinct word from {asked})"
    saved = scope.bind(texts=engine.table("texts", texts), vocabulary=engine.table("words", words))
    voted = scope.bind(texts=scope.relation("stored"))
    return f"{matching(voted)} union all {matching(scoring.count_words(saved, tokenizer))}"
