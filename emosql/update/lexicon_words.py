"""Keeps the database's copies of lexicons, and finds the word that each entry is."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from emosql.errors import EmosqlError, counted
from emosql.messages import note, progress
from emosql.store.database import TABLES, Store
from emosql.store.settings import Lexicon, Tokenizer
from emosql.text import tokenizing

ENTRIES, WORDS = TABLES["lexicon_entries"], TABLES["entry_words"]
LEAST_COVERAGE = 0.002
ENOUGH_WORDS_TO_TELL = 1000


def drop(store: Store, lexicon: Lexicon) -> None:
    first, width = store.settings.first_category(lexicon), len(lexicon.categories)
    store.engine.run(
        f"delete from {ENTRIES} where first_category = {first}; "
        f"delete from {WORDS} where entry_id not in (select entry_id from {ENTRIES}); "
        f"update {ENTRIES} set first_category = first_category - {width} where first_category > {first}"
    )
    store.settings = replace(
        store.settings, lexicons=[each for each in store.settings.lexicons if each != lexicon]
    )


def add(store: Store, lexicon: Lexicon, entries: str) -> None:
    """`entries` has `row_id`, `entry`, `idf` and `numbers`."""
    store.settings = replace(store.settings, lexicons=[*store.settings.lexicons, lexicon])
    last = store.scope.value("coalesce(max(entry_id), 0)", "lexicon_entries")
    first = store.settings.first_category(lexicon)
    store.engine.append(
        ENTRIES,
        f"select * exclude (row_id), row_id + {last} as entry_id, {first} as first_category from {entries}",
    )


def store_words(store: Store, lexicons: Iterable[Lexicon]) -> None:
    engine, tokenizer = store.engine, store.settings.tokenizer
    for lexicon in lexicons:
        progress(f"Tokenizing {lexicon.name}")
        own = store.scope.where(
            "lexicon_entries", f"first_category = {store.settings.first_category(lexicon)}"
        )
        with engine.scratch():
            if _has_same_words(lexicon, tokenizer):  # a stem's stem may be another word
                is_term = "true" if tokenizer.pairs else "entry not like '% %'"
                scope = store.scope.bind(
                    entry_terms=f"(select entry_id, entry as word from {own} where {is_term})"
                )
            else:
                scope = store.scope.bind(
                    pieces=f"(select entry_id as piece_id, entry as piece from {own})"
                )
                scope = tokenizing.split_pieces(scope, tokenizer).keep("entry_terms")
            engine.append(
                TABLES["vocabulary"], scope.using(terms="entry_terms").select("new_words")
            )
            engine.append(WORDS, scope.select("new_entry_words"))


def _has_same_words(lexicon: Lexicon, tokenizer: Tokenizer) -> bool:
    return (
        lexicon.tokenizer is not None
        and replace(lexicon.tokenizer, pairs=tokenizer.pairs) == tokenizer
    )


def account_for(store: Store, added: Sequence[Lexicon]) -> None:
    """Says what became of each one's entries, and refuses one that can be of no use."""
    words = store.scope.value("coalesce(sum(words), 0)", "profiles")
    for lexicon in added:
        scope = store.scope.given(first_category=store.settings.first_category(lexicon))
        [(entries, taken, coverage)] = scope.rows("lexicon_coverage")
        tokenizer = store.settings.tokenizer
        if not taken:
            raise EmosqlError(
                f"No entry of the lexicon {lexicon.name} is one word to the tokenizer {tokenizer}. "
                "Check that its first column has the words."
            )
        if coverage == 0 or (words > ENOUGH_WORDS_TO_TELL and coverage < LEAST_COVERAGE):
            raise EmosqlError(
                f"The lexicon {lexicon.name} covers {coverage:.2%} of the documents' words, too few to help. "
                "Check that it is in their language and script, or leave it out."
            )
        skipped = f", and skipped {entries - taken:,} that are phrases or have no word" * (
            taken < entries
        )
        covers = f" They cover {coverage:.0%} of the documents' words." if words else ""
        note(f"Lexicon {lexicon.name}: took {taken:,} of {entries:,} entries{skipped}.{covers}")


def say_gain(store: Store) -> None:
    [(documents, penalty, gain)] = store.engine.rows(
        f"select documents, lexicon_penalty, lexicon_gain from {TABLES['summary']}"
    )
    if not documents:
        return
    if gain is None:
        note(
            f"With {counted(documents, 'document')}, too few to hold any out, the lexicons are taken on trust."
        )
    elif penalty is None:
        note(
            f"The lexicons changed held-out Pearson by {gain:+.3f}, which is no clear gain, so they are not used."
        )
    else:
        note(f"The lexicons raised held-out Pearson by {gain:.3f}.")
