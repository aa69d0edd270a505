"""Takes the absolute paths out of a database of format 1, which stored each as it was typed."""

from emosql.engine.statements import literal
from emosql.store import sources
from emosql.store.database import TABLES, Store

NAMING_COLUMNS = (("stored", "source_file"), ("saved", "source_file"), ("evaluated", "tested_on"))


def forget_absolute_paths(store: Store) -> None:
    """The files stay protected from output. Call it in a transaction."""
    for name, column in NAMING_COLUMNS:
        table = TABLES[name]
        renamed = {}
        for (cell,) in store.engine.rows(f"select distinct {column} from {table}"):
            files = cell.split(", ") if column == "tested_on" else [cell]
            paths = sources.likely_paths(files, store.path)
            store.settings = sources.protecting(store.settings, paths, store.path)
            shared = ", ".join(sources.shared_name(file, store.path) for file in files)
            if shared != cell:
                renamed[cell] = shared
        if renamed:
            store.engine.run(
                f"update {table} set {column} = new from (select unnest({literal(list(renamed))}) "
                f"as old, unnest({literal(list(renamed.values()))}) as new) where {column} = old"
            )
