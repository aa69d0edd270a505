"""Keeps the database's copies of lexicons, and finds the word that each entry is."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from emosql.errors import EmosqlError, counted
from emosql.messages import note, progress
from emosql.store.database import TABLES, Store
from emosql.store.settings import Lexicon, Tokenizer
from emosql.text import tokenizing
from emosql.update.lexicon_files import Lexicons
from emosql.update.relearning import scoring_lexicon

ENTRIES, WORDS = TABLES["lexicon_entries"], TABLES["entry_words"]
LEAST_COVERAGE = 0.002
ENOUGH_WORDS_TO_TELL = 1000


def change(store: Store, lexicons: Lexicons) -> bool:
    """Says whether any entry went. A lexicon that is replaced keeps its place, as the first may score alone."""
    before = store.settings.lexicons
    for lexicon in before if lexicons.drops_all else []:
        _drop(store, lexicon)
    for entries in lexicons.added:
        places = {each.name: place for place, each in enumerate(store.settings.lexicons)}
        if (place := places.get(entries.lexicon.name)) is not None:
            _drop(store, store.settings.lexicons[place])
        _add(store, entries.lexicon, entries.table, place)
    return len(store.settings.lexicons) < len(before) + len(lexicons.added)


def _drop(store: Store, lexicon: Lexicon) -> None:
    first, width = store.settings.first_category(lexicon), len(lexicon.categories)
    store.engine.run(
        f"delete from {ENTRIES} where first_category = {first}; "
        f"delete from {WORDS} where entry_id not in (select entry_id from {ENTRIES})"
    )
    _shift_categories(store, first, -width)
    store.settings = replace(
        store.settings, lexicons=[each for each in store.settings.lexicons if each != lexicon]
    )


def _add(store: Store, lexicon: Lexicon, entries: str, place: int | None) -> None:
    """`entries` has `row_id`, `entry`, `idf` and `numbers`. With no `place` it comes last."""
    lexicons = list(store.settings.lexicons)
    lexicons.insert(len(lexicons) if place is None else place, lexicon)
    store.settings = replace(store.settings, lexicons=lexicons)
    last = store.scope.value("coalesce(max(entry_id), 0)", "lexicon_entries")
    first = store.settings.first_category(lexicon)
    _shift_categories(store, first, len(lexicon.categories))
    store.engine.append(
        ENTRIES,
        f"select * exclude (row_id), row_id + {last} as entry_id, {first} as first_category from {entries}",
    )


def _shift_categories(store: Store, first: int, by: int) -> None:
    store.engine.run(
        f"update {ENTRIES} set first_category = first_category + {by} where first_category >= {first}"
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
        if lexicon.tokenizer and lexicon.tokenizer.stem not in (None, tokenizer.stem):
            note(
                "Its entries are stems, and many will match no word. To stem the documents too: "
                f"emosql build --stem {lexicon.tokenizer.stem}"
            )


def say_gain(store: Store) -> None:
    [(documents, penalty, gain)] = store.engine.rows(
        f"select documents, lexicon_penalty, lexicon_gain from {TABLES['summary']}"
    )
    if not documents:
        if store.settings.lexicons[1:] and (scoring := scoring_lexicon(store.settings)):
            note(
                f"With no votes to weigh the lexicons by, {scoring.name} alone scores. "
                "For another, drop them first with: emosql build --lexicon none"
            )
    elif gain is None:
        note(
            f"With {counted(documents, 'document')}, too few to hold any out, the lexicons are taken on trust."
        )
    elif penalty is None:
        note(
            f"The lexicons changed held-out Pearson by {gain:+.3f}, which is no clear gain, so they are not used."
        )
    else:
        note(f"The lexicons raised held-out Pearson by {gain:.3f}.")
