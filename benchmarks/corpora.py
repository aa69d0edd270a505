"""Builds benchmark inputs from the real corpora, with a vocabulary that keeps growing.

Plain repetition would flatter a tool that tokenizes each distinct piece of text once. So every
copy of a corpus renames the words seen only once, and every Chinese clause gets a new character.
"""

import random
import re
import string
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import numpy as np
import pandas as pd

DATA = Path(__file__).parents[2] / "shared" / "data"
NOT_VOTES = ("id", "text", "published_at", "page", "category")
Rewrite = Callable[[list[str], int], Iterator[str]]


def rename_rare_words(texts: list[str], copy: int) -> Iterator[str]:
    rng = random.Random(copy)
    word = re.compile(r"\w+")
    seen = Counter(word.findall(" ".join(texts).lower()))
    suffix = "".join(rng.choices(string.ascii_lowercase, k=3))
    for text in texts:
        yield word.sub(lambda hit: hit[0] + suffix * (seen[hit[0].lower()] == 1), text)


def alter_clauses(texts: list[str], copy: int) -> Iterator[str]:
    rng = random.Random(copy)
    clause = re.compile(r"[一-鿿]{3,}")
    characters = "".join(clause.findall(" ".join(texts)))

    def alter(hit: re.Match[str]) -> str:
        at = rng.randrange(len(hit[0]))
        return hit[0][:at] + rng.choice(characters) + hit[0][at + 1 :]

    return (clause.sub(alter, text) for text in texts)


@dataclass(frozen=True)
class Corpus:
    """`train` documents to load and `test` unseen ones to score; None takes the real file."""

    source: str
    language: str
    train: int | None = None
    test: int | None = None
    rewrite: Rewrite = rename_rare_words

    def emotions(self) -> list[str]:
        columns = pd.read_parquet(DATA / "corpora" / f"{self.source}.test.parquet").columns
        return [name for name in columns if name not in NOT_VOTES]

    def csv(self, part: str, folder: Path, documents: int | None = None) -> Path:
        """The file for `part` (train, test or more), written on first use."""
        documents = documents or (self.train if part == "train" else self.test)
        path = folder / f"{self.source}.{part}.{documents or 'real'}.csv"
        if not path.exists():
            split = "train" if part == "train" else "test"
            real = pd.read_parquet(DATA / "corpora" / f"{self.source}.{split}.parquet")
            draft = path.with_suffix(".draft")
            for number, frame in enumerate(self._copies(real, part, documents or len(real))):
                frame.to_csv(draft, index=False, header=not number, mode="a" if number else "w")
            draft.rename(path)
        return path

    def _copies(self, real: pd.DataFrame, part: str, documents: int) -> Iterator[pd.DataFrame]:
        texts = real["text"].tolist()
        for copy in count():
            frame = real.head(documents - copy * len(real)).copy()
            if copy:
                seed = copy if part == "train" else 100_000 + copy
                frame["text"] = list(islice(self.rewrite(texts, seed), len(frame)))
            frame["id"] = frame["id"] + f"-{part}{copy}"
            yield frame
            if (copy + 1) * len(real) >= documents:
                return


CORPORA = {
    "english-small": Corpus("facebook", "english", 5_000, 5_000),
    "english-tenth": Corpus("facebook", "english", 50_000, 50_000),
    "english": Corpus("facebook", "english", 500_000, 500_000),
    "english-huge": Corpus("facebook", "english", 5_000_000, 5_000_000),
    "chinese": Corpus("weibo", "chinese", 66_000, 66_000, alter_clauses),
    "korean": Corpus("naver", "korean"),
    "articles": Corpus("sina", "segmented", 30_000, 30_000),
}


def write_feature_inputs(pages: Path, headlines: Path, vectors: Path) -> None:
    """All 118 pages with a made-up column of 10,000 audiences; 1,000 later posts; random word vectors."""
    rng = np.random.default_rng(0)
    posts = pd.read_parquet(DATA / "corpora" / "facebook_pages.parquet")
    posts.assign(many=rng.integers(0, 10_000, len(posts))).to_csv(pages, index=False)
    pd.read_parquet(DATA / "corpora" / "facebook.test.parquet").head(1000).to_csv(
        headlines, index=False
    )
    common = Counter(re.findall(r"\w+", " ".join(posts["text"]).lower())).most_common(100_000)
    words = [word for word, _ in common] + [f"unseen{n}" for n in range(100_000 - len(common))]
    pd.DataFrame(rng.normal(size=(100_000, 300)).round(4), words).to_csv(
        vectors, sep=" ", header=False
    )
