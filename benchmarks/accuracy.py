"""Mean Pearson on each test file, for every method and for the peers."""

import logging
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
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
    train: pd.DataFrame, test: pd.DataFrame, emotions: list[str], tokenizer: str
) -> float:
    """Word pairs and the penalty are chosen on the last fifth of the training file."""
    texts, test_texts = (list(peers.segmented(frame["text"], tokenizer)) for frame in (train, test))
    shares, cut = peers.shares(train, emotions), len(train) * 4 // 5

    def predicted(pairs: bool, penalty: float, rows: int, unseen: list[str]) -> Any:
        words = peers.vectorizer(tokenizer, pairs)
        ridge = Ridge(penalty).fit(words.fit_transform(texts[:rows]), shares[:rows])
        return ridge.predict(words.transform(unseen)).clip(0)

    pairs, penalty = max(
        ((pairs, penalty) for pairs in (False, True) for penalty in (0.3, 1.0, 3.0)),
        key=lambda choice: mean_pearson(
            predicted(choice[0], choice[1], cut, texts[cut:]), shares[cut:]
        ),
    )
    return mean_pearson(
        predicted(pairs, penalty, len(train), test_texts), peers.shares(test, emotions)
    )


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


def measured(name: str, folder: Path) -> dict[str, float]:
    train, test = (
        pd.read_parquet(DATA / "corpora" / f"{name}.{part}.parquet") for part in ("train", "test")
    )
    emotions = [column for column in train if isinstance(column, str) and column not in NOT_VOTES]
    database = emosql.connect(folder / f"{name}.duckdb")
    database.load(
        train, id="id", emotions=emotions, tokenizer="whitespace" if name == "sina" else None
    )
    result = database.evaluate(test)
    figures = dict(zip(result["method"], result["pearson"], strict=True))
    database.build(pairs=True)
    return figures | {
        "refined, --pairs": database.evaluate(test, method="refined")["pearson"][0],
        "fastText": max(
            fasttext(train, test, emotions, PEER_TOKENIZERS[name], folder, epochs)
            for epochs in (5, 25)
        ),
        "scikit-learn": tuned_ridge(train, test, emotions, PEER_TOKENIZERS[name]),
    }


def main() -> None:
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        table = pd.DataFrame({name: measured(name, Path(folder)) for name in PEER_TOKENIZERS})
    table.loc["better of the two"] = table.loc[["refined", "refined, --pairs"]].max()
    table["mean"] = table.mean(axis=1)
    heading("Method", *table.columns)
    for method in [*COLUMNS[:8], "better of the two", *COLUMNS[8:]]:
        row(method, *(f"{figure:.3f}" for figure in table.loc[method]))


if __name__ == "__main__":
    main()
