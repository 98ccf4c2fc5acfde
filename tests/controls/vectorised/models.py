import numpy as np
from numpy.polynomial import Chebyshev, chebyshev
from numpy.polynomial import Polynomial as PowerSeries
from scipy.spatial import KDTree

from .arrays import Centring, aligned, centred, flat, require, table
from .svd import ScaledSVD


def line(x, y):
    x, y = aligned(flat(x), flat(y))
    if np.ptp(x) == 0:
        return np.full(2, np.nan)
    across = centred(x)
    slope = across @ centred(y) / (across @ across)
    return np.array([slope, y.mean() - slope * x.mean()])


class _Linear:
    def __init__(self, alpha, fit_intercept):
        self.alpha, self.fit_intercept = alpha, fit_intercept

    def fit(self, X, y):
        X, y = aligned(table(X), flat(y))
        self._x = Centring(X if self.fit_intercept else np.zeros_like(X))
        self._y = Centring(y if self.fit_intercept else np.zeros_like(y))
        design, targets = self._x.remove(X), self._y.remove(y)
        if self.alpha:
            design = np.vstack([design, np.sqrt(self.alpha) * np.eye(X.shape[1])])
            targets = np.pad(targets, (0, X.shape[1]))
        svd = ScaledSVD(design)
        self.coef_, self.rank_ = svd.solve(targets), svd.basis.shape[1]
        self.intercept_ = self.predict(np.zeros((1, X.shape[1])))[0]
        return self

    def predict(self, X):
        return self._y.restore(self._x.remove(table(X)) @ self.coef_)


class OLS(_Linear):
    def __init__(self, fit_intercept=True):
        super().__init__(0.0, fit_intercept)


class Ridge(_Linear):
    def __init__(self, alpha=1.0):
        require(alpha >= 0, "alpha of at least 0")
        super().__init__(alpha, True)


class Polynomial:
    def __init__(self, degree=1):
        self.degree = degree

    def _basis(self, X):
        return chebyshev.chebvander((X.squeeze(axis=1) - self._middle) / self._half, self.degree)

    def fit(self, X, y):
        X = table(X)
        self._middle, self._half = (X.min() + X.max()) / 2, np.ptp(X) / 2 or 1.0
        self._model = OLS().fit(self._basis(X), y)
        needed = min(self.degree, np.unique(X).size - 1)
        require(self._model.rank_ >= needed, "powers of x that float64 can tell apart")
        series = Chebyshev([self._model.intercept_, *self._model.coef_[1:]])
        powers = series(PowerSeries([-self._middle / self._half, 1 / self._half])).coef
        self.coef_ = np.pad(powers, (0, self.degree + 1 - powers.size))
        return self

    def predict(self, X):
        return self._model.predict(self._basis(table(X)))


class KNN:
    def __init__(self, n_neighbors=5, weights="uniform"):
        require(weights in ("uniform", "distance"), "uniform or distance weights")
        self.n_neighbors, self.weights = n_neighbors, weights

    def fit(self, X, y):
        X, self._targets = aligned(table(X), np.asarray_chkfinite(flat(y)))
        self._tree = KDTree(X, leafsize=4)
        return self

    def predict(self, X):
        require(1 <= self.n_neighbors <= self._tree.n, "from 1 to n neighbours")
        distances, rows = self._tree.query(table(X), k=np.arange(1, self.n_neighbors + 1))
        if self.weights == "uniform":
            return self._targets[rows].mean(axis=1)
        coincident = distances == 0
        inverse = 1 / np.where(coincident, 1, distances)
        weights = np.where(coincident.any(axis=1, keepdims=True), coincident, inverse)
        return np.einsum("qk,qk->q", weights / weights.sum(axis=1)[:, None], self._targets[rows])
