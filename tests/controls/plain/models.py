import heapq
import math

from .gram_schmidt import QR, centred_design
from .lists import (
    at_least,
    columns_of,
    dot,
    finite,
    is_constant,
    matrix,
    mean,
    training_set,
    vector,
)


class _Plane:
    """A least-squares fit, kept about the means so that predicting cancels nothing."""

    def __init__(self, rows, targets, alpha=0.0, intercept=True):
        if intercept:
            self.centres, columns = centred_design(rows)
            self.level = mean(targets)
        else:
            self.centres, self.level = [0.0] * len(rows[0]), 0.0
            columns = [[0.0] * len(rows), *columns_of(rows)]
        targets = [target - self.level for target in targets]
        if alpha:
            for penalised in range(1, len(columns)):
                targets.append(0.0)
                for j, column in enumerate(columns):
                    column.append(math.sqrt(alpha) if j == penalised else 0.0)
        qr = QR(columns)
        self.rank = len(qr.basis)
        self.lift, *self.slopes = qr.solve(targets)

    def at(self, row):
        shifted = [value - centre for value, centre in zip(row, self.centres, strict=True)]
        return self.level + (self.lift + dot(shifted, self.slopes))

    def at_origin(self):
        return self.at([0.0] * len(self.slopes))


def line(x, y):
    positions = vector(x)
    if is_constant(positions):
        raise ValueError("a slope needs two different x")
    plane = _Plane(*training_set([[position] for position in positions], y))
    return plane.slopes[0], plane.at_origin()


class OLS:
    def __init__(self, fit_intercept=True):
        self.fit_intercept = fit_intercept

    def fit(self, X, y):
        self._plane = _Plane(*training_set(X, y), intercept=self.fit_intercept)
        self.coef_ = list(self._plane.slopes)
        self.intercept_ = self._plane.at_origin()

    def predict(self, X):
        return [self._plane.at(row) for row in matrix(X)]


class Ridge:
    def __init__(self, alpha=1.0):
        at_least(0, alpha=alpha)
        self.alpha = alpha

    def fit(self, X, y):
        self._plane = _Plane(*training_set(X, y), alpha=self.alpha)

    def predict(self, X):
        return [self._plane.at(row) for row in matrix(X)]


class Polynomial:
    def __init__(self, degree=1):
        at_least(0, degree=degree)
        self.degree = degree

    def _powers(self, x):
        scaled = (x - self._centre) / self._reach
        return [scaled**power for power in range(1, self.degree + 1)]

    def fit(self, X, y):
        rows, targets = training_set(X, y)
        (positions,) = columns_of(rows)
        self._centre = mean(positions)
        self._reach = max(abs(x - self._centre) for x in positions) or 1.0
        self._plane = _Plane([self._powers(x) for x in positions], targets)
        if self._plane.rank < min(self.degree + 1, len(set(positions))):
            raise ValueError("the powers of x are too nearly dependent")
        scaled = [self._plane.at_origin(), *self._plane.slopes]
        origin = -self._centre / self._reach
        self.coef_ = [
            math.fsum(
                scaled[k] * math.comb(k, power) * origin ** (k - power)
                for k in range(power, len(scaled))
            )
            / self._reach**power
            for power in range(len(scaled))
        ]

    def predict(self, X):
        return [self._plane.at(self._powers(x)) for (x,) in matrix(X)]


class KNN:
    def __init__(self, n_neighbors=5, weights="uniform"):
        at_least(1, n_neighbors=n_neighbors)
        if weights not in ("uniform", "distance"):
            raise ValueError(f"unknown weights {weights!r}")
        self.n_neighbors, self.weights = n_neighbors, weights

    def fit(self, X, y):
        self._rows, self._targets = training_set(X, y)
        if self.n_neighbors > len(self._rows):
            raise ValueError("more neighbours than rows")

    def _predict_one(self, query):
        distances = [math.dist(query, row) for row in self._rows]
        latest_first = reversed(range(len(distances)))
        nearest = heapq.nsmallest(self.n_neighbors, latest_first, key=distances.__getitem__)
        if self.weights == "uniform":
            return mean([self._targets[i] for i in nearest])
        if coincident := [self._targets[i] for i in nearest if distances[i] == 0]:
            return mean(coincident)
        weights = [1 / distances[i] for i in nearest]
        total = math.fsum(weights)
        return dot([weight / total for weight in weights], [self._targets[i] for i in nearest])

    def predict(self, X):
        return [self._predict_one(query) for query in finite(matrix(X))]
