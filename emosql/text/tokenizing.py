"""Chooses a tokenizer, and runs sql/text/ from texts to word counts."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from emosql.engine.duck import DuckScope
from emosql.engine.scope import S
from emosql.engine.statements import Sql, items, literal, union
from emosql.errors import EmosqlError, quoted, require_choice
from emosql.messages import note, progress
from emosql.store.files import PathLike
from emosql.store.settings import PYTHON_TOKENIZERS, SQL_TOKENIZERS, TOKENIZERS, Tokenizer
from emosql.text import user_words
from emosql.text.characters import facts
from emosql.text.segmenters import divided, library_version, segmenter

# Raise it with any change to the words that a text gives: stored documents are then tokenized anew.
RULES_VERSION = 2
MOST_ACCENTS = 100  # on one letter; Unicode's own advice is that 30 are enough for any language
MANY_PIECES = 10_000  # some will be new, so a Python tokenizer can start up while SQL splits them
PARTS_PER_PORTION = 500  # DuckDB unnests a longer list more slowly
PORTIONS_PER_BATCH = 200
# A hash table of this many rows stays in the CPU's cache. One for all rows is three times slower.
# Its counts also about fill two row groups, so that later loads have no scraps to merge.
OCCURRENCES_PER_SLICE = 270_000
SLICES_PER_STATEMENT = 32
NO_SEGMENTS = "select '' as part, [''] as words where false"


def requested(
    current: Tokenizer,
    name: str | None,
    stem: str | None,
    user_dict: PathLike | None,
    pairs: bool | None,
) -> Tokenizer:
    """`current` with the user's flags. Another tokenizer drops the options of the old one."""
    if name is not None and name != current.name:
        require_choice("tokenizer", name, TOKENIZERS)
        current = Tokenizer(name, pairs=current.pairs)
    if stem is not None:
        current = replace(current, stem=None if stem.lower() in ("", "none") else stem.lower())
    if user_dict is not None:
        current = replace(current, user_dict=_read_user_dict(user_dict))
    return current if pairs is None else replace(current, pairs=pairs)


def _read_user_dict(path: PathLike) -> str:
    try:
        return unicodedata.normalize("NFC", Path(path).read_text("utf-8-sig")) if path else ""
    except FileNotFoundError:
        raise EmosqlError(f"There is no file {path}. Check --user-dict.") from None
    except UnicodeDecodeError:
        raise EmosqlError(f"--user-dict {path} is not UTF-8. Save it as UTF-8.") from None


def suited(scope: DuckScope, tokenizer: Tokenizer) -> str:
    """The name that `auto` stands for, given `texts` with `text` and `text_hash`."""
    if tokenizer.stem:
        return "words"
    kanji = f"[{facts()['japanese_kanji']}]"
    return str(scope.given(japanese_kanji=kanji).value("tokenizer", "scripts"))


def settled(scope: DuckScope, tokenizer: Tokenizer) -> Tokenizer:
    """Resolves `auto` from the script of `texts`, and checks the options against the result."""
    if tokenizer.name == "auto":
        name = suited(scope, tokenizer)
        tokenizer = replace(tokenizer, name=name)
        note(f"Tokenizer: {name}, chosen from the script of the text.")
        if name in PYTHON_TOKENIZERS:
            note(
                "It needs Python. With --tokenizer ngrams, which predicts about as well, "
                "BI tools can score raw text too."
            )
    if tokenizer.stem and tokenizer.name not in ("words", "whitespace"):
        raise EmosqlError(f"--stem goes with --tokenizer words, not {tokenizer.name}.")
    if tokenizer.user_dict and tokenizer.name not in PYTHON_TOKENIZERS:
        raise EmosqlError(
            f"--user-dict goes with --tokenizer jieba, rjieba or kiwi, not {tokenizer.name}."
        )
    _check_user_words(scope, tokenizer)
    return replace(tokenizer, version=library_version(tokenizer))


def _check_user_words(scope: DuckScope, tokenizer: Tokenizer) -> None:
    """Refuses an entry that no text could hold once the rules have been over it."""
    doubtful = user_words.unusual(tokenizer.user_dict)
    if not doubtful:
        return
    rows = items(f"({literal(word)}, {literal(word)})" for word in doubtful)
    scope = scope.bind(pieces=f"(from (values {rows}) as entries (piece_id, piece))")
    split = splitting(scope, tokenizer).relation("split")
    for word, parts in scope.engine.rows(f"from {split} where parts <> [piece_id] limit 1"):
        raise EmosqlError(
            f"{quoted(word)} in --user-dict cannot be kept whole: in a text it is read as "
            f"{quoted(' '.join(parts))}. Take that line out, or write it that way."
        )


def splitting(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `split` to the SQL tokenizer, which also cuts the parts for the Python ones."""
    name = tokenizer.name if tokenizer.name in SQL_TOKENIZERS else "words"
    known = facts()
    rules = scope.given(
        entities=known["entities"],
        plain_forms=known["plain_forms"],
        **{kind: f"[{known[kind]}]" for kind in ("variants", "unspoken", "accents", "pictures")},
        most_accents=MOST_ACCENTS,
        between_tabs="\t\\0\t",
        or_whole="".join(f"{word}|" for word in user_words.patterns(tokenizer.user_dict)),
    )
    if name == "whitespace":
        rules = rules.using(uncapped="pieces")
    else:
        rules = rules.using(marked_up="sorted_out").using(uncapped="respelled")
    return scope.bind(split=rules.relation(f"split_{name}"))


def with_document_pieces(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    texts = scope.relation("texts")
    if tokenizer.pairs:  # a pair reaches across spaces, so the whole text is one piece
        return scope.bind(document_pieces=f"(select doc, text as piece from {texts})")
    if tokenizer.name == "whitespace":
        return scope
    # So does a tag, and no other rule. Tags go before the text is cut.
    whole = scope.bind(marked_up=f"(select doc, text as piece from {texts})")
    untagged = f"(select doc, piece as text from {whole.relation('untagged')})"
    return scope.bind(document_pieces=scope.bind(texts=untagged).relation("document_pieces"))


def with_terms(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `terms`, given `parts` and, for a Python tokenizer, `segments`."""
    return terms_of(scope, "segmented" if tokenizer.needs_python else "parts", tokenizer)


def with_given_words(scope: S, tokenizer: Tokenizer) -> S:
    """Binds `terms`, given a `split` that is already the words."""
    return terms_of(scope, "given_words", tokenizer)


def terms_of(scope: S, words: str, tokenizer: Tokenizer) -> S:
    """Binds `piece_words` to the rows of `words`, and `terms` to theirs."""
    scope = scope.bind(piece_words=scope.relation(words))
    return scope.bind(terms=scope.relation("paired_terms" if tokenizer.pairs else "single_terms"))


def counted_by_spelling(scope: S) -> S:
    """Binds `counts` with no tables made and no ids looked up, where each text is one piece."""
    scope = scope.bind(occurrences=scope.relation("spelled_occurrences"))
    return scope.bind(counts=f"({scope.select('counts')})").given(word_key=Sql("word"))


def find_terms(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """From `texts` to the `terms` of their distinct `pieces`."""
    progress("Splitting text into words")
    engine, texts = scope.engine, scope.relation("texts")
    scope = with_document_pieces(scope.bind(texts=engine.shared_out(texts, "doc")), tokenizer)
    with engine.configured(preserve_insertion_order=False):
        scope = scope.bind(document_pieces=scope.relation("document_pieces"), texts=texts)
        scope = scope.snapshot("pieces")
        shared = scope.bind(pieces=engine.shared_out(scope.relation("pieces"), "piece_id"))
        split = split_pieces(shared, tokenizer)
        if tokenizer.needs_python:
            scope = scope.bind(new_segments=split.relation("new_segments"))
        return scope.bind(terms=engine.table("terms", f"from {split.relation('terms')}"))


def split_pieces(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `terms`. A Python tokenizer divides only the parts that `known_segments` lacks, where
    that is bound, and they are left as `new_segments`, a part with no words among them."""
    scope = splitting(scope, tokenizer)
    if tokenizer.needs_python:
        with ThreadPoolExecutor() as meanwhile:
            if scope.value("count(*)", "pieces") > MANY_PIECES:
                meanwhile.submit(segmenter, tokenizer)
            scope = scope.keep("parts")
        known = scope.tables.get("known_segments", f"({NO_SEGMENTS})")
        new = _segments(scope.bind(known_segments=known), tokenizer)
        both = f"(select part, words from {known} union all select part, words from {new})"
        scope = scope.bind(new_segments=new, segments=both)
    return with_terms(scope, tokenizer)


def _segments(scope: DuckScope, tokenizer: Tokenizer) -> str:
    if tokenizer.version != (installed := library_version(tokenizer)):
        note(
            f"The dictionary was made with {tokenizer.version}, and this is {installed}, "
            "which may divide words differently. emosql build makes it anew."
        )
    engine = scope.engine
    scope = scope.given(parts_per_portion=PARTS_PER_PORTION).snapshot("portions")
    total = scope.value("count(*)", "portions")
    table = engine.table("divided_portions", "select 0 as portion, '' as lines where false")
    for first in range(0, total, PORTIONS_PER_BATCH):
        progress(f"Running {tokenizer.name}: {first / total:.0%}")
        batch = scope.where(
            "portions", f"portion between {first} and {first + PORTIONS_PER_BATCH - 1}"
        )
        numbers, portions = zip(*engine.rows(f"select portion, parts from {batch}"), strict=True)
        # A string per portion each way: far quicker than a Python object per word.
        rows = [numbers, divided(tokenizer, portions)]
        engine.run(f"insert into {table} select unnest($1), unnest($2)", rows)
    both = {"portions": scope.relation("portions"), "divided_portions": table}
    shared = {name: engine.shared_out(rows, "portion", fewest=1) for name, rows in both.items()}
    return scope.bind(**shared).relation("segment_lines")


def joined_by_id(scope: DuckScope) -> DuckScope:
    """Only speed: a piece with many terms, such as a Chinese clause, is too long to stand by each."""
    ids = f"(select piece_id, piece_id as piece from {scope.relation('pieces')})"
    return scope.using(document_pieces="numbered_pieces").bind(pieces=ids)


def count_terms(scope: DuckScope, into: str | None = None) -> DuckScope:
    """From `terms` and a `vocabulary` to `counts`, in a new table or added `into` one."""
    progress("Counting words")
    engine = scope.engine
    if scope.value("count(*)", "terms") > 3 * scope.value("count(*)", "pieces"):
        scope = joined_by_id(scope)
    # The optimizer takes the unnested pieces for few, and would hold them all in memory.
    as_written = "join_order,build_side_probe_side"
    with engine.configured(disabled_optimizers=as_written, preserve_insertion_order=False):
        scope = scope.snapshot("occurrences")
    [(first, last, total)] = engine.rows(
        f"select min(doc), max(doc), count(*) from {scope.relation('occurrences')}"
    )
    step = max(1, (last - first + 1) * OCCURRENCES_PER_SLICE // total) if total else 1
    slices = [
        scope.bind(
            occurrences=scope.where("occurrences", f"doc between {low} and {low + step - 1}")
        ).select("counts")
        for low in (range(first, last + 1, step) if total else [0])
    ]
    with engine.configured(preserve_insertion_order=False):
        for start in range(0, len(slices), SLICES_PER_STATEMENT):
            select = f"from {union(slices[start : start + SLICES_PER_STATEMENT])}"
            if into:
                engine.append(into, select)
            else:
                into = engine.table("counts", select)
    engine.drop(scope.relation("occurrences"))
    return scope.bind(counts=str(into)).unbind("lengths")
