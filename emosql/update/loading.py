"""load, remove and build: each changes the documents or the settings, and all that follows from them.

Call them in a transaction.
"""

from collections.abc import Sequence
from dataclasses import replace

from emosql.errors import EmosqlError
from emosql.messages import note
from emosql.public import views
from emosql.reading import Batch, column_types
from emosql.store import other_columns
from emosql.store.database import Store
from emosql.store.settings import Settings, Tokenizer, check_emotions
from emosql.text import tokenizing
from emosql.text.segmenters import library_version
from emosql.update import counting, documents, lexicon_words
from emosql.update.account import Account, account, empty_account
from emosql.update.documents import Outdated
from emosql.update.lexicon_files import Lexicons
from emosql.update.relearning import relearn, scoring_lexicon

FEW_DOCUMENTS = 5000


def load(
    store: Store, settings: Settings, batch: Batch, lexicons: Lexicons, force: bool
) -> Account:
    staging, before, was_new = batch.staging, store.settings, store.is_new
    read = batch.scope.value("count(*)", "cells")
    if was_new and not read:
        raise EmosqlError("The input has a header but no rows.")
    others = other_columns.marked(staging.others, staging.present, in_documents=True)
    store.start(replace(settings, emotions=list(batch.scope.emotions), others=others))
    merged = documents.merge(store, batch, before.layout, force)
    _catch_up(store, before, lexicons, merged.outdated)
    result = account(store, store.scope.bind(changes=merged.changes), read, merged.returning_texts)
    is_small = was_new and result.training_documents < FEW_DOCUMENTS
    if is_small and not store.settings.lexicons and store.scope.value("is_english", "english_test"):
        note(
            "With so few English texts, starting from the bundled lexicon may help: emosql build --lexicon english"
        )
    return result


def load_lexicons(store: Store, settings: Settings, lexicons: Lexicons) -> Account:
    """A load with no input. A new database then scores from a lexicon alone."""
    if store.is_new:
        offered = [entries.lexicon for entries in lexicons.added]
        lexicon = scoring_lexicon(replace(settings, lexicons=offered))
        if lexicon is None:
            raise EmosqlError(
                "To score with no votes, a lexicon needs two or more named emotions, and each of --emotions, "
                "with no negative value. Word vectors and single values cannot: load voted documents with them."
            )
        emotions = settings.emotions or lexicon.emotions
        check_emotions(emotions)
        tokenizer = settings.tokenizer
        if lexicon.tokenizer and tokenizer == Tokenizer():
            # The usual one is no choice of the user's: documents in another script will change it.
            is_usual = replace(lexicon.tokenizer, pairs=False) == Tokenizer("words")
            tokenizer = replace(lexicon.tokenizer, is_automatic=is_usual)
        layout = replace(settings.layout, votes=settings.layout.votes or emotions)
        settings = replace(settings, emotions=emotions, layout=layout, tokenizer=tokenizer)
    build(store, settings, lexicons)
    return empty_account(store)


def remove(store: Store, ids: Sequence[str], where: str | None) -> int:
    """Says how many documents went."""
    removed = documents.remove(store, ids, where)
    if removed:
        outdated = Outdated(counts_of_gone_texts=True, column_types=True)
        _catch_up(store, store.settings, Lexicons(), outdated)
    return removed


def build(store: Store, settings: Settings, lexicons: Lexicons) -> None:
    before = store.settings
    if (
        not before.holds_documents
        and not lexicons
        and replace(before, method=settings.method) == settings
    ):
        store.start(settings)  # the default method is only a name
        views.refresh(store)
        return
    store.require_documents("build")
    store.start(settings)
    has_new_library = before.tokenizer.version != library_version(before.tokenizer)
    _catch_up(store, before, lexicons, Outdated(all_counts=has_new_library))


def _catch_up(store: Store, before: Settings, lexicons: Lexicons, outdated: Outdated) -> None:
    """Leaves the database as one fresh load would."""
    if outdated.column_types:
        others = column_types.narrowed(store.scope, store.settings.others)
        store.settings = replace(store.settings, others=others)
    other_columns.announce_retyped(before.others, store.settings.others)

    added = [entries.lexicon for entries in lexicons.added]
    dropped = lexicon_words.change(store, lexicons)

    tokenizer = (
        _suited_tokenizer(store, before.tokenizer) if outdated.model else store.settings.tokenizer
    )
    store.settings = replace(store.settings, tokenizer=tokenizer)
    if tokenizer != before.tokenizer or outdated.all_counts:
        counting.count_anew(store)
    else:
        if outdated.counts_of_gone_texts or dropped:
            store.engine.run(store.scope.select("forget_words"))
        if outdated.counts_after is not None:
            counting.count_after(store, outdated.counts_after)
        lexicon_words.store_words(store, added)
    lexicon_words.account_for(store, added)

    if (
        outdated.model
        or lexicons
        or replace(before, layout=store.settings.layout) != store.settings
    ):
        relearn(store)
    if added:
        lexicon_words.say_gain(store)
    views.refresh(store)


def _suited_tokenizer(store: Store, before: Tokenizer) -> Tokenizer:
    scope, tokenizer = store.scope, store.settings.tokenizer
    has_documents = bool(store.engine.rows(f"select 1 from {scope.relation('stored')} limit 1"))
    scope = scope.using(texts="stored" if has_documents else "entry_texts")
    if tokenizer.is_automatic and tokenizer.name != "auto" and has_documents:
        tokenizer = replace(tokenizer, name=tokenizing.suited(scope, tokenizer))
        if tokenizer.name != before.name:
            note(
                f"Tokenizer: {tokenizer.name} in place of {before.name}, for the script that the text now has."
            )
    if tokenizer == before and tokenizer.name != "auto":
        return tokenizer
    return replace(tokenizing.settled(scope, tokenizer), version=before.version)
