"""The method in plain NumPy, written from its formulas and sharing nothing with sql/."""

import numpy as np
from scipy import sparse


def shares(votes):
    votes = np.asarray(votes, float)
    return votes / votes.sum(axis=1, keepdims=True)


def idf(counts):
    return np.log((1 + counts.shape[0]) / (1 + (counts > 0).sum(axis=0))) + 1


def normalized(scores):
    totals = scores.sum(axis=1, keepdims=True)
    return scores / np.where(totals > 0, totals, np.nan)


class Reference:
    def __init__(self, texts, votes):
        self.words = sorted({word for text in texts for word in text.lower().split()})
        self.shares = shares(votes)
        self.n, self.tf = self.counts(texts)
        self.doc_freq = (self.n > 0).sum(axis=0)
        self.idf = idf(self.n)
        self.rtf = normalized(self.tf.T @ self.shares)

    def counts(self, texts):
        """Counts of the known words, and those over the number of all words."""
        column = {word: j for j, word in enumerate(self.words)}
        rows, columns = zip(
            *(
                (i, column[word])
                for i, text in enumerate(texts)
                for word in text.lower().split()
                if word in column
            ),
            strict=True,
        )
        n = sparse.coo_array((np.ones(len(rows)), (rows, columns)), (len(texts), len(column)))
        lengths = np.array([len(text.split()) for text in texts])
        return n.tocsr(), (n.tocsr() / lengths[:, None]).tocsr()

    def kept(self, method):
        bound = {"rtf-max": np.max, "rtf-ave": np.mean, "rtf-min": np.min}.get(method)
        if bound is None:
            return np.ones(len(self.words), bool)
        return self.doc_freq / self.n.shape[0] <= bound(self.rtf, axis=1) + 1e-12

    def predict(self, texts, method):
        return normalized(self.counts(texts)[1] @ (self.rtf * self.kept(method)[:, None]))

    @staticmethod
    def amplified(tf, idf, amplify):
        weights = (tf * idf).tocsr()
        weights.data **= amplify
        return weights

    def tfidf(self, amplify):
        return normalized(self.amplified(self.tf, self.idf, amplify).T @ self.shares)

    def predict_tfidf(self, texts, amplify, batch=False):
        n, tf = self.counts(texts)
        weights = self.amplified(tf, idf(n) if batch else self.idf, amplify)
        return normalized(weights @ self.tfidf(amplify))


def pearsons(predicted, actual):
    def one(p, a):
        flat = np.isnan(p).any() or np.ptp(p) < 1e-12 or np.ptp(a) == 0
        return 0 if flat else np.corrcoef(p, a)[0, 1]

    return np.array([one(p, a) for p, a in zip(predicted, actual, strict=True)])


def hits(predicted, actual, among=1):
    def one(p, a):
        best = np.argsort(-p.round(12), kind="stable")[:among]
        return not np.isnan(p).any() and a[best].max() == a.max()

    return np.array([one(p, a) for p, a in zip(predicted, actual, strict=True)])
