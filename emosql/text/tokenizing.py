"""Chooses a tokenizer, and runs sql/text/ from texts to word counts."""

import unicodedata
from dataclasses import replace
from pathlib import Path

from emosql.engine.duck import DuckScope
from emosql.engine.scope import S
from emosql.engine.statements import Sql
from emosql.errors import EmosqlError, require_choice
from emosql.messages import note, progress
from emosql.store.files import PathLike
from emosql.store.settings import PYTHON_TOKENIZERS, SQL_TOKENIZERS, TOKENIZERS, Tokenizer
from emosql.text.segmenters import library_version, segmenter

# Raise it with any change to the words that a text gives: stored documents are then tokenized anew.
RULES_VERSION = 1
PARTS_PER_BATCH = 50_000
# A hash table of this many rows stays in the CPU's cache. One for all rows is three times slower.
OCCURRENCES_PER_SLICE = 400_000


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


def settled(scope: DuckScope, tokenizer: Tokenizer) -> Tokenizer:
    """Resolves `auto` from the script of `texts`, and checks the options against the result."""
    if tokenizer.name == "auto":
        name = "words" if tokenizer.stem else scope.value("tokenizer", "scripts")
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
    return replace(tokenizer, version=library_version(tokenizer))


def splitting(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `split` to the SQL tokenizer, which also cuts the parts for the Python ones."""
    name = tokenizer.name if tokenizer.name in SQL_TOKENIZERS else "words"
    return scope.bind(split=scope.relation(f"split_{name}"))


def with_document_pieces(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    if tokenizer.pairs:  # a pair reaches across spaces, so the whole text is one piece
        texts = scope.relation("texts")
        return scope.bind(document_pieces=f"(select doc, text as piece from {texts})")
    return scope


def with_terms(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `terms`, given `parts` and, for a Python tokenizer, `segments`."""
    return _terms_of(scope, "segmented" if tokenizer.needs_python else "parts", tokenizer)


def with_given_words(scope: S, tokenizer: Tokenizer) -> S:
    """Binds `terms`, given a `split` that is already the words."""
    return _terms_of(scope, "given_words", tokenizer)


def _terms_of(scope: S, words: str, tokenizer: Tokenizer) -> S:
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
        terms = split_pieces(shared, tokenizer).relation("terms")
        return scope.bind(terms=engine.table("terms", f"from {terms}"))


def split_pieces(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    scope = splitting(scope, tokenizer)
    if tokenizer.needs_python:
        scope = scope.keep("parts")
        scope = scope.bind(segments=_segments(scope, tokenizer))
    return with_terms(scope, tokenizer)


def _segments(scope: DuckScope, tokenizer: Tokenizer) -> str:
    if tokenizer.version != (installed := library_version(tokenizer)):
        note(
            f"The dictionary was made with {tokenizer.version}, and this is {installed}, "
            "which may divide words differently. emosql build makes it anew."
        )
    engine, segment = scope.engine, segmenter(tokenizer)
    distinct = engine.table(
        "distinct_parts",
        f"select word, (row_number() over () - 1) // {PARTS_PER_BATCH} as batch "
        f"from (select distinct word from {scope.relation('parts')})",
    )
    segments = engine.table("segments", "select '' as part, [''] as words where false")
    [(batches,)] = engine.rows(f"select coalesce(max(batch) + 1, 0) from {distinct}")
    for batch in range(batches):
        progress(f"Running {tokenizer.name}: {batch / batches:.0%}")
        # One string each way: far quicker than a Python object per word.
        [(lines,)] = engine.rows(
            f"select string_agg(word, chr(10)) from {distinct} where batch = {batch}"
        )
        engine.run(
            f"insert into {segments} select part, string_split(line, ' ') from ("
            "select unnest(string_split($1, chr(10))) as part, "
            "unnest(string_split($2, chr(10))) as line) where line <> ''",
            [lines, segment(lines)],
        )
    return segments


def count_terms(scope: DuckScope) -> DuckScope:
    """From `terms` and a `vocabulary` to `counts` and `lengths`."""
    progress("Counting words")
    engine = scope.engine
    # The optimizer takes the unnested pieces for few, and would hold them all in memory.
    as_written = "join_order,build_side_probe_side"
    with engine.configured(disabled_optimizers=as_written, preserve_insertion_order=False):
        scope = scope.snapshot("occurrences")
    [(first, last, total)] = engine.rows(
        f"select min(doc), max(doc), count(*) from {scope.relation('occurrences')}"
    )
    step = max(1, (last - first + 1) * OCCURRENCES_PER_SLICE // total) if total else 1
    slices = (
        scope.bind(
            occurrences=scope.where("occurrences", f"doc between {low} and {low + step - 1}")
        )
        for low in (range(first, last + 1, step) if total else [0])
    )
    counted = next(slices).snapshot("counts")
    for part in slices:
        engine.run(f"insert into {counted.relation('counts')} {part.select('counts')}")
    engine.drop(scope.relation("occurrences"))
    return counted.snapshot("lengths")
