"""Right code, called in the many ways that real code is."""

import numpy as np
import pandas as pd

from harness import inhouse

RIGHT = inhouse.ROLES


def _solve(design, y):
    return np.linalg.lstsq(design, y, rcond=None)[0]


class Learner:
    def __init__(self, verbose=False, **ignored):
        self.verbose = verbose

    def addEvidence(self, X, y):
        self.weights = _solve(np.column_stack([X, np.ones(len(X))]), y)

    def query(self, X):
        return X @ self.weights[:-1] + self.weights[-1]


class ColumnLearner:
    def train(self, X, y):
        assert y.ndim == 2
        self.w = _solve(np.column_stack([np.ones(len(X)), X]), y)

    def predict(self, X):
        return X @ self.w[1:] + self.w[0]


class Neighbours:
    def __init__(self, k, classifier=True):
        assert not classifier
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y

    def predict(self, row):
        assert row.ndim == 1
        return self.y[np.argsort(((self.X - row) ** 2).sum(axis=1))[: self.k]].mean()


def knn_predict(X_train, y_train, X_test, k=3):
    model = Neighbours(k, False)
    model.fit(X_train, y_train)
    return [model.predict(row) for row in X_test]


def least_squares(design, y):
    return _solve(design, y)


def polyfit(x, y, deg):
    return np.polyfit(x, y, deg)


def intercept_and_slope(xs, ys):
    assert type(xs) is type(ys) is list
    return np.polyfit(xs, ys, 1)[::-1]


def mape(pred, true):
    return np.mean(np.abs((true - pred) / true))


class Scores:
    def __init__(self, truth, guess):
        self.errors = truth - guess

    def MAE(self):
        return np.abs(self.errors).mean()


def long_mse(df, models):
    errors = df[models].sub(df["y"], axis=0) ** 2
    return errors.groupby(df["unique_id"]).mean().reset_index()


class Seasonal:
    def __init__(self, sp):
        self.sp = sp

    def fit(self, y):
        self.season = y.iloc[-self.sp :].to_numpy()

    def predict(self, fh):
        return pd.Series([self.season[(step - 1) % self.sp] for step in fh])


class Naive:
    def fit(self, y):
        self.last = y[-1]

    def forecast(self, steps):
        return [self.last] * steps


def next_by_drift(y):
    return y[-1] + (y[-1] - y[0]) / (len(y) - 1)


def next_in_season(y, period):
    return y[-period]


def drift_at(y, step):
    return y[-1] + step * (y[-1] - y[0]) / (len(y) - 1)


def lag(y, k):
    return y.shift(k)


def latest_mean(history, n):
    return history[-n:].mean()


def add_average(df, window):
    df[f"average_{window}"] = df["close"].rolling(window).mean()


def with_lags(df, count):
    lags = {f"lag_{k}": df["close"].shift(k) for k in range(1, count + 1)}
    return df.assign(**lags)


def valid_average(y, window):
    return np.convolve(y, np.ones(window), "valid") / window


def dropped_std(y, window):
    return y.rolling(window).std().dropna()


class ColumnScaler:
    def learn(self, values):
        assert values.ndim == 1
        self.mean, self.spread = values.mean(), values.std()

    def apply(self, values):
        return (values - self.mean) / self.spread

    def undo(self, values):
        return values * self.spread + self.mean


def train_test_split(X, y, test_size, seed=None):
    train, test = next(iter(RIGHT["holdout"](test_size, True, seed).split(X)))
    return X[train], X[test], y[train], y[test]


def fold_slices(df, k):
    for train, test in RIGHT["kfold"](k).split(df):
        yield df.iloc[train], df.iloc[test]


def leave_out(n):
    return [([j for j in range(n) if j != i], [i]) for i in range(n)]


class GapFolds:
    def __init__(self, folds, before, after):
        self.folds = RIGHT["purged_kfold"](folds, before, after - before)

    def blocks(self, X):
        return ((test, train) for train, test in self.folds.split(X))
