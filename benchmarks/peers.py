"""What a user would write instead of emosql. Each job is a process, and imports only what it uses.

python -m benchmarks.peers load|predict|fasttext TOKENIZER INPUT MODEL EMOTIONS [OUTPUT]
"""

import pickle
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd


def segmented(texts: "pd.Series[str]", tokenizer: str) -> Iterable[str]:
    """The texts with spaces between their words, by the language's usual tokenizer."""
    if tokenizer == "jieba":
        import jieba

        return (" ".join(jieba.cut(text)) for text in texts)
    if tokenizer == "rjieba":
        import rjieba

        return (" ".join(rjieba.cut(text)) for text in texts)
    if tokenizer == "kiwi":
        from kiwipiepy import Kiwi

        return (
            " ".join(token.form for token in tokens if token.tag[0] not in "JE")
            for tokens in Kiwi(num_workers=-1).tokenize(texts.tolist())
        )
    return texts


def vectorizer(tokenizer: str, pairs: bool = False) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    # The default pattern drops words of one character, which only English can spare.
    pattern = r"(?u)\b\w\w+\b" if tokenizer == "regex" else r"(?u)\b\w+\b"
    return TfidfVectorizer(sublinear_tf=True, token_pattern=pattern, ngram_range=(1, 1 + pairs))


def shares(frame: pd.DataFrame, emotions: list[str]) -> Any:
    return frame[emotions].div(frame[emotions].sum(axis=1), axis=0).to_numpy()


def load(tokenizer: str, frame: pd.DataFrame, model: Path, emotions: list[str]) -> None:
    from sklearn.linear_model import Ridge

    words = vectorizer(tokenizer)
    features = words.fit_transform(segmented(frame["text"], tokenizer))
    model.write_bytes(pickle.dumps((words, Ridge().fit(features, shares(frame, emotions)))))


def predict(
    tokenizer: str, frame: pd.DataFrame, model: Path, emotions: list[str], output: str
) -> None:
    words, ridge = pickle.loads(model.read_bytes())
    scores = ridge.predict(words.transform(segmented(frame["text"], tokenizer))).clip(0)
    result = pd.DataFrame(scores / scores.sum(axis=1, keepdims=True), frame["id"], emotions)
    result.assign(dominant=result.idxmax(axis=1)).to_csv(output)


def fasttext_model(
    tokenizer: str, frame: pd.DataFrame, model: Path, emotions: list[str], epochs: int = 5
) -> Any:
    import fasttext

    examples = model.with_suffix(".txt")
    labels = frame[emotions].to_numpy().argmax(axis=1)
    with examples.open("w", encoding="utf-8") as file:
        for label, text in zip(labels, fasttext_lines(frame, tokenizer), strict=True):
            file.write(f"__label__{label} {text}\n")
    # With fewer than 11 threads it can stop with NaN.
    trained = fasttext.train_supervised(str(examples), epoch=epochs, thread=12, verbose=0)
    trained.save_model(str(model))
    return trained


def fasttext_lines(frame: pd.DataFrame, tokenizer: str) -> Iterable[str]:
    word = re.compile(r"\w+")
    return (" ".join(word.findall(text.lower())) for text in segmented(frame["text"], tokenizer))


if __name__ == "__main__":
    job, tokenizer, source, model, emotions, *output = sys.argv[1:]
    jobs: dict[str, Any] = {"load": load, "predict": predict, "fasttext": fasttext_model}
    jobs[job](tokenizer, pd.read_csv(source), Path(model), emotions.split(","), *output)
