"""Mean Pearson on each test file, for every method and for the peers."""

import logging
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import Ridge

import emosql
from benchmarks import peers
from benchmarks.corpora import DATA, NOT_VOTES
from benchmarks.timing import heading, row

PEER_TOKENIZERS = {
    "semeval": "regex",
    "facebook": "regex",
    "sina": "spaces",
    "weibo": "jieba",
    "naver": "kiwi",
}
COLUMNS = [
    "baseline", "rtf", "rtf-max", "rtf-ave", "rtf-min", "tfidf", "refined", "refined, --pairs",
    "fastText", "scikit-learn",
]  # fmt: skip


def mean_pearson(predicted: Any, actual: Any) -> float:
    return float(pd.DataFrame(predicted).corrwith(pd.DataFrame(actual), axis=1).fillna(0).mean())


def tuned_ridge(
    train: pd.DataFrame,
    test: pd.DataFrame,
    emotions: list[str],
    tokenizer: str,
    audience: str | None = None,
) -> float:
    """Word pairs and the penalty are chosen on the last fifth of the training file.

    An audience is given as one-hot columns and, if that does better, a copy of the words for each.
    """
    both = pd.concat([train, test], ignore_index=True)
    texts = list(peers.segmented(both["text"], tokenizer))
    shares, cut = peers.shares(both, emotions), len(train) * 4 // 5

    def pearson(choice: tuple[bool, float, float], rows: int, end: int) -> float:
        pairs, penalty, crossed = choice
        features = peers.vectorizer(tokenizer, pairs).fit(texts[:rows]).transform(texts[:end])
        if audience:
            members = pd.get_dummies(both[audience][:end]).to_numpy(float)
            own = [features.multiply(crossed * member[:, None]) for member in members.T if crossed]
            features = sparse.hstack([features, members, *own]).tocsr()
            features.eliminate_zeros()
            features = features[:, np.unique(features[:rows].indices)]
        ridge = Ridge(penalty).fit(features[:rows], shares[:rows])
        return mean_pearson(ridge.predict(features[rows:]).clip(0), shares[rows:end])

    crossings = (0.0, 0.6) if audience else (0.0,)
    choices = product((False, True), (0.3, 1.0, 3.0), crossings)
    best = max(choices, key=lambda choice: pearson(choice, cut, len(train)))
    return pearson(best, len(train), len(both))


def fasttext(
    train: pd.DataFrame,
    test: pd.DataFrame,
    emotions: list[str],
    tokenizer: str,
    folder: Path,
    epochs: int,
) -> float:
    model = peers.fasttext_model(tokenizer, train, folder / "fasttext.bin", emotions, epochs)
    scores = np.zeros((len(test), len(emotions)))
    labels, chances = model.predict(list(peers.fasttext_lines(test, tokenizer)), k=-1)
    for number, found in enumerate(labels):
        scores[number, [int(label.removeprefix("__label__")) for label in found]] = chances[number]
    return mean_pearson(scores, peers.shares(test, emotions))


def split(name: str) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    train, test = (
        pd.read_parquet(DATA / "corpora" / f"{name}.{part}.parquet") for part in ("train", "test")
    )
    return train, test, [str(column) for column in train if column not in NOT_VOTES]


def ours(
    train: pd.DataFrame, test: pd.DataFrame, emotions: list[str], **options: Any
) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        database = emosql.connect(Path(folder, "x.duckdb"))
        database.load([train] if len(train) else [], emotions=emotions, **options)
        return database.evaluate(test).set_index("method")


def refined(train: pd.DataFrame, test: pd.DataFrame, emotions: list[str], **options: Any) -> str:
    return f"{ours(train, test, emotions, **options)['pearson']['refined']:.3f}"


def measured(name: str, folder: Path) -> dict[str, float]:
    train, test, emotions = split(name)
    tokenizer, peer = "whitespace" if name == "sina" else None, PEER_TOKENIZERS[name]
    result = ours(train, test, emotions, tokenizer=tokenizer)
    return {
        **{str(method): figure for method, figure in result["pearson"].items()},
        "refined, --pairs": float(refined(train, test, emotions, tokenizer=tokenizer, pairs=True)),
        "fastText": max(
            fasttext(train, test, emotions, peer, folder, epochs) for epochs in (5, 25)
        ),
        "scikit-learn": tuned_ridge(train, test, emotions, peer),
        "votes in range": result["in_range"]["refined"],
        "width of a range": result["range_width"]["refined"],
    }


def corpora() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = pd.DataFrame({name: measured(name, Path(folder)) for name in PEER_TOKENIZERS})
    table["mean"] = table.mean(axis=1)
    heading("Method", *table.columns)
    for method in [*COLUMNS, "votes in range", "width of a range"]:
        row(method, *(f"{figure:.3f}" for figure in table.loc[method]))


def few_votes() -> None:
    """`english` learned from facebook.train, so here both parts are cut from facebook.test."""
    heading("Corpus", "Rated texts", "Alone", "With `english`", "scikit-learn")
    semeval, (_, later, reactions) = split("semeval"), split("facebook")
    for name, (train, test, emotions), sizes in [
        ("semeval", semeval, (100, 250, 500, 1000)),
        (
            "facebook",
            (later[:6000].sample(frac=1, random_state=0), later[6000:], reactions),
            (0, 100, 300, 1000, 6000),
        ),
    ]:
        for size in sizes:
            some = train.tail(size)
            alone = refined(some, test, emotions) if size else ""
            peer = f"{tuned_ridge(some, test, emotions, 'regex'):.3f}" if size else ""
            row(name, f"{size:,}", alone, refined(some, test, emotions, lexicon="english"), peer)
    row(
        "facebook, the whole test file",
        0,
        "",
        refined(later[:0], later, reactions, lexicon="english"),
        "",
    )


def audiences() -> None:
    heading(
        "Corpus",
        "Common",
        "`--audience page`",
        "With `--pairs` too",
        "Pages shuffled",
        "A value per post",
        "scikit-learn",
    )
    train, test, emotions = split("facebook")
    pages = pd.read_parquet(DATA / "corpora" / "facebook_pages.parquet").sort_values("published_at")
    cut = len(pages) * 4 // 5
    for name, parts in (("facebook", (train, test)), ("118 pages", (pages[:cut], pages[cut:]))):
        shuffled = [
            part.assign(page=part["page"].sample(frac=1, random_state=0).to_numpy())
            for part in parts
        ]
        row(
            name,
            refined(*parts, emotions),
            refined(*parts, emotions, audience="page"),
            refined(*parts, emotions, audience="page", pairs=True),
            refined(shuffled[0], shuffled[1], emotions, audience="page"),
            refined(*parts, emotions, audience="id"),
            f"{tuned_ridge(*parts, emotions, 'regex', 'page'):.3f}" if name == "facebook" else "",
        )


def main() -> None:
    logging.disable()
    parts = {part.__name__: part for part in (corpora, few_votes, audiences)}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
