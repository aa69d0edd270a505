"""Learns the stored model anew. Subtracting the old counts instead would leave rounding residue."""

from collections.abc import Iterable
from dataclasses import replace

from emosql.engine.duck import DuckScope
from emosql.messages import progress
from emosql.model import large_corpora
from emosql.model.learning import LEARNED, LEARNED_OF_AUDIENCES, learn
from emosql.model.methods import REFINED, RTF
from emosql.store.database import TABLES, Store
from emosql.store.settings import Lexicon, Settings, name_key


def relearn(store: Store) -> None:
    settings = replace(store.settings, only_method=None)
    with store.engine.scratch():
        scope = large_corpora.sliced(store.scope).keep("training")
        if scope.value("count(*)", "training"):
            learned = learn(scope, settings, tell=True)
        else:
            learned = learn(scope, replace(settings, lexicons=[], audience=None), refine=False)
            if lexicon := scoring_lexicon(settings):
                learned = _from_lexicon_alone(learned, settings, lexicon)
                settings = replace(
                    settings, only_method=(REFINED if lexicon.intercepts else RTF).name
                )
        for name in LEARNED_OF_AUDIENCES:
            if learned.relation(name) == TABLES[name]:  # none were learned
                store.engine.run(f"delete from {TABLES[name]}")
            else:
                store_tables(store, learned, [name])
        store_tables(store, learned, LEARNED)
    store.settings = settings


def store_tables(store: Store, learned: DuckScope, names: Iterable[str]) -> None:
    progress("Storing the dictionaries")
    for name in names:
        store.engine.run(f"create or replace table {TABLES[name]} as from {learned.relation(name)}")


def scoring_lexicon(settings: Settings) -> Lexicon | None:
    """The first that can score alone, and has a category for each emotion that there is."""
    able = (each for each in settings.lexicons if each.intercepts or each.is_shares)
    return next((each for each in able if None not in _places(settings, each)), None)


def _places(settings: Settings, lexicon: Lexicon) -> list[int | None]:
    """Each emotion's category: the one named as its column is, or as it is."""
    places = {name_key(category): place for place, category in enumerate(lexicon.emotions)}
    columns = settings.layout.votes or settings.emotions
    return [
        places.get(name_key(column), places.get(name_key(emotion)))
        for emotion, column in zip(settings.emotions, columns, strict=True)
    ]


def _from_lexicon_alone(scope: DuckScope, settings: Settings, lexicon: Lexicon) -> DuckScope:
    places = [place for place in _places(settings, lexicon) if place is not None]
    values: dict[str, object] = {
        "first_category": settings.first_category(lexicon),
        "is_fitted": bool(lexicon.intercepts),
    }
    for number, place in enumerate(places, 1):
        values[f"place_{number}"] = place + 1
        values[f"mean_{number}"] = lexicon.means[place] if lexicon.means else 1.0
        values[f"intercept_{number}"] = lexicon.intercepts[place] if lexicon.intercepts else 0.0
    return scope.given(**values).using(model="lexicon_model", summary="lexicon_summary")
