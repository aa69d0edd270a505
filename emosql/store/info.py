"""What a database holds, and what it was built from."""

import json

from emosql.engine.statements import items, literal
from emosql.store.database import Store
from emosql.store.settings import name_key


def info(store: Store) -> str:
    settings, (format_version, stored) = store.settings, store.stored_as
    tokenizer = settings.tokenizer
    deciding = [
        settings.emotions, str(tokenizer), tokenizer.user_dict, settings.rules_version, settings.method,
        float(settings.amplify), float(settings.min_votes), name_key(settings.audience or ""),
        [lexicon.digest for lexicon in settings.lexicons],
    ]  # fmt: skip
    others = sorted((name_key(other.name), number) for number, other in enumerate(settings.others))
    return store.scope.given(
        database=str(store.path),
        format_version=format_version,
        rules_version=stored.rules_version,
        built_by=stored.built_by,
        tokenizer=str(tokenizer),
        tokenizer_version=stored.tokenizer.version,
        default_method=settings.default_method,
        holds_documents=settings.holds_documents,
        is_snapshot=settings.is_snapshot,
        audience=settings.audience,
        lexicons=[lexicon.name for lexicon in settings.lexicons] or None,
        settings=json.dumps(deciding),
        named_others=items(
            [f"{literal(key + '=')} || other_{number}" for key, number in others] or ["null"]
        ),
    ).select("info")
