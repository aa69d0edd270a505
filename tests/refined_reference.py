"""refined in plain NumPy, from docs/method.md: its rounds, the trial, lexicons, audiences and ranges.

It takes corpora of under 5,000 documents, whose words are set apart by spaces.
"""

import hashlib
from collections import Counter

import numpy as np
import pandas as pd
import reference


def words_hash(text):
    digests = (hashlib.md5(word.encode()).digest()[:8] for word in text.lower().split())
    return sum(int.from_bytes(digest, "little") >> 24 for digest in digests)


def rounds(x, errors, penalty, count=2):
    """Conjugate gradient on centred features, preconditioned by the diagonal. Gives w and b."""
    centred, weights = x - x.mean(axis=0), np.zeros((x.shape[1], errors.shape[1]))
    scale, direction, steepness = 1 / ((x**2).sum(axis=0) + penalty)[:, None], 0, np.inf
    for _ in range(count):
        gradient = centred.T @ (errors - centred @ weights) - penalty * weights
        earlier, steepness = steepness, (scale * gradient**2).sum()
        direction = scale * gradient + steepness / earlier * direction
        curvature = ((centred @ direction) ** 2).sum() + penalty * (direction**2).sum()
        weights = weights + (gradient * direction).sum() / curvature * direction
    return weights, (errors - x @ weights).mean(axis=0)


class Refined:
    """`lexicon` is a frame with a row per word, and `caution` what multiplies its penalty."""

    def __init__(self, train, emotions, penalty, lexicon=None, trust=None, caution=1, own=None):
        known = {word for text in train.text for word in text.lower().split()}
        self.words = sorted(known | set(lexicon.index if trust else ()))
        self.idf = reference.idf(self.counts(train.text))
        x, shares = self.features(train.text), reference.shares(train[emotions])
        start = np.zeros((len(self.words), len(emotions)))
        if trust:
            values = lexicon.reindex(self.words).fillna(0).to_numpy()
            z = x @ values
            spread, z = z.std(axis=0), (z - z.mean(axis=0)) / z.std(axis=0)
            solved = np.linalg.solve(z.T @ z + trust * caution * np.eye(z.shape[1]), z.T @ shares)
            start = values @ (solved / spread[:, None])
        added, self.intercepts = rounds(x, shares - x @ start, penalty)
        self.weights, self.audiences = start + added, {}
        if own:
            self._fit_audiences(
                train.page.to_numpy(), x, shares - x @ self.weights - self.intercepts, own
            )

    def _fit_audiences(self, pages, x, residuals, penalty):
        names = sorted(set(pages))
        members = np.array([pages == name for name in names], float)
        offsets = members @ residuals / (members.sum(axis=1) + 10 * penalty / 3)[:, None]
        blocks = [x * member[:, None] for member in members]
        terms = np.hstack([block * ((block > 0).sum(axis=0) > 1) for block in blocks])
        weights, rest = rounds(terms, residuals - members.T @ offsets, penalty)
        for name, own, offset in zip(names, np.split(weights, len(names)), offsets, strict=True):
            self.audiences[name] = own, offset + rest

    def counts(self, texts):
        counted = [Counter(text.lower().split()) for text in texts]
        return pd.DataFrame(counted).reindex(columns=self.words).fillna(0).to_numpy()

    def features(self, texts):
        n = self.counts(texts)
        strengths = np.where(n > 0, 1 + np.log(np.maximum(n, 1)), 0) * self.idf
        return strengths / np.maximum(np.linalg.norm(strengths, axis=1, keepdims=True), 1e-300)

    def predict(self, test):
        x = self.features(test.text)
        raw = x @ self.weights + self.intercepts
        for row, page in enumerate(test.get("page", [])):
            if page in self.audiences:
                weights, offset = self.audiences[page]
                raw[row] += x[row] @ weights + offset
        return reference.normalized(raw.clip(0) * x.any(axis=1, keepdims=True))


def fifths(train):
    hashes = train.text.map(words_hash)
    dates = train.get("published_at", pd.Series(pd.Timestamp(0), train.index))
    latest_first = -dates.groupby(hashes).transform("min").astype("int64")
    keys = pd.Series(list(zip(latest_first, hashes % 10007, hashes, strict=True)))
    return (5 * (keys.rank(method="min") - 1) // len(train)).to_numpy()


def held_out(train, emotions, **settings):
    """The trial's scores, and the shares that were voted."""
    fifth, scores, shares = fifths(train), [], []
    for number in np.unique(fifth):
        if sum(map(len, scores)) < 750:
            test = train[fifth == number]
            scores.append(Refined(train[fifth != number], emotions, **settings).predict(test))
            shares.append(reference.shares(test[emotions]))
    return np.vstack(scores), np.vstack(shares)


def best(candidates, tried):
    """Each in turn, until held-out Pearson falls."""
    results = [reference.pearsons(*tried(candidate)).sum() for candidate in candidates]
    falls = [number for number in range(1, len(results)) if results[number] < results[number - 1]]
    return candidates[falls[0] - 1 if falls else -1]


def ranges(tried, predicted):
    scores, shares = (each[~np.isnan(tried[0][:, 0])] for each in tried)
    bins, bounds = min(len(scores) // 50, 10), np.full((2, *predicted.shape), np.nan)
    for k in range(scores.shape[1]):
        score = pd.Series(scores[:, k].round(9))
        groups = score.groupby(np.ceil(bins * score.rank(method="max", pct=True) - 1e-9))
        tops = groups.max().to_numpy()[:-1]
        spreads = np.array(
            [np.percentile(shares[each.index, k] - each, [10, 90]) for _, each in groups]
        )
        bounds[:, :, k] = predicted[:, k] + spreads[np.searchsorted(tops, predicted[:, k] - 1e-9)].T
    return bounds.clip(0, 1)
