"""A learner with its own method names."""

import numpy as np


class LinRegLearner:
    def addEvidence(self, X, y):
        X = np.asarray(X, dtype=float)
        y = np.asarray(y, dtype=float).ravel()
        self.centre, self.level = X.mean(axis=0), y.mean()
        self.slopes = np.linalg.lstsq(X - self.centre, y - self.level, rcond=None)[0]

    def query(self, X):
        return (np.asarray(X, dtype=float) - self.centre) @ self.slopes + self.level
