"""Learns the lexicon `english` with emosql itself, and writes it as the database keeps lexicons."""

import hashlib
import json
import logging
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import emosql
from emosql.store.settings import Lexicon, Tokenizer
from emosql.update.lexicon_files import BUNDLED
from lexicon.vectors import vectors, whole_words

POSTS = Path(__file__).parents[2] / "shared" / "data" / "corpora" / "facebook_pages.parquet"
EMOTIONS = ["love", "wow", "haha", "sad", "angry"]
FEWEST_POSTS = 3
# Five reactions say little of fear or disgust. These help there, and more of them hardly do.
DIMENSIONS = 16


def principal(rows: Any, doc_freqs: Any) -> Any:
    """The vectors' first principal components, with the words of news counting most."""
    weighted = rows * np.sqrt(np.log1p(doc_freqs) + 0.2)[:, None]
    return rows @ np.linalg.eigh(weighted.T @ weighted)[1][:, : -DIMENSIONS - 1 : -1]


def main() -> None:
    logging.basicConfig(format="%(message)s")
    with tempfile.TemporaryDirectory() as folder:
        database = emosql.connect(Path(folder, "english.duckdb"))
        database.load(POSTS, id="id", emotions=EMOTIONS)
        common = database.query(
            f"select word from dictionary_wide where doc_freq >= {FEWEST_POSTS}"
        )
        words = sorted({*common["word"], *whole_words()})
        rows, start = vectors(words), Path(folder, "minilm.parquet")
        pd.DataFrame({"word": words, "vector": list(rows)}).to_parquet(start)
        database.build(lexicon=start)
        learned = database.query("from dictionary_refined")
        emotions = database.query("from emotions order by position")

    # Rounding makes the file small, and moves no score by more than about 0.001.
    weights = (
        learned.pivot(index="word", columns="emotion", values="weight")
        .loc[words, EMOTIONS]
        .round(3)
    )
    of_words = learned.groupby("word")[["idf", "doc_freq"]].max().loc[words]
    numbers = np.hstack(
        [weights, principal(rows.astype(float), of_words["doc_freq"].to_numpy()).round(2)]
    )
    table = pd.DataFrame(
        {"entry": words, "idf": of_words["idf"].round(3).to_numpy(), "numbers": list(numbers)}
    )
    target = BUNDLED["english"]
    table.to_parquet(target, index=False, compression="zstd", compression_level=19)
    lexicon = Lexicon(
        "english",
        [*EMOTIONS, *(str(number + 1) for number in range(DIMENSIONS))],
        named=len(EMOTIONS),
        digest=hashlib.md5(target.read_bytes()).hexdigest(),
        intercepts=list(emotions["intercept"]),
        means=list(emotions["mean_share"]),
        tokenizer=Tokenizer("words"),
    )
    target.with_suffix(".json").write_text(json.dumps(asdict(lexicon), indent=2) + "\n")
    print(f"{len(words):,} words in {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
