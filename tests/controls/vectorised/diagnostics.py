import numpy as np

from .arrays import Centring, aligned, flat, table
from .svd import ScaledSVD


class _Fit:
    def __init__(self, X, y):
        self.X, self.y = aligned(table(X), flat(y))
        self._x, self._y = Centring(self.X), Centring(self.y)
        self.svd = svd = ScaledSVD(self._design(self.X))
        self.rank = svd.basis.shape[1]
        self.freedom = len(self.y) - self.rank
        self.hat = np.square(svd.basis).sum(axis=1)
        targets = self._y.remove(self.y)
        self.coefficients, self.residuals = svd.solve(targets), svd.outside(targets)
        rounding = svd.noise * np.abs(self.coefficients) @ svd.lengths
        sse = self.residuals @ self.residuals
        self.variance = sse / self.freedom if self.freedom else np.nan
        # A perfect fit leaves only rounding errors, which nothing should be divided by.
        self.sse = sse if self.freedom and sse > rounding**2 else np.nan

    def _design(self, X):
        return np.column_stack([np.ones(len(X)), self._x.remove(X)])

    def deletions(self):
        """Each row's residual, 1 - leverage, and the SSE without it; NaN where undefined."""
        residuals, slack = self.residuals.copy(), np.maximum(1 - self.hat, 0.25)
        sse_without = self.sse - residuals**2 / slack
        if np.isnan(self.sse):
            return residuals, slack, sse_without
        # For the few influential rows both subtractions cancel, so refit.
        for row in np.flatnonzero((slack < 0.5) | (sse_without < self.sse / 2)):
            rest = _Fit(np.delete(self.X, row, axis=0), np.delete(self.y, row))
            (terms,) = rest._design(self.X[[row]])
            spread = np.square(terms @ rest.svd.to_coefficients).sum()
            slack[row] = 1 / (1 + spread) if rest.rank == self.rank else np.nan
            residuals[row] = slack[row] * (rest._y.remove(self.y)[row] - terms @ rest.coefficients)
            sse_without[row] = rest.sse
        return residuals, slack, sse_without


def leverage(X):
    return _Fit(X, np.zeros(len(X))).hat


def studentized_residuals(X, y):
    fit = _Fit(X, y)
    residuals, slack, sse_without = fit.deletions()
    freedom = fit.freedom - 1 if fit.freedom > 1 else np.nan
    return residuals * np.sqrt(freedom / (sse_without * slack))


def cooks_distance(X, y):
    fit = _Fit(X, y)
    residuals, slack, _ = fit.deletions()
    return (residuals / slack) ** 2 * fit.hat * fit.freedom / (fit.rank * fit.sse)


def standard_errors(X, y):
    fit = _Fit(X, y)
    uncentre = np.eye(fit.X.shape[1] + 1)
    if fit.rank < len(uncentre):
        return np.full(len(uncentre), np.nan)
    uncentre[0, 1:] = -fit.X.mean(axis=0)
    return np.sqrt(fit.variance) * np.linalg.norm(uncentre @ fit.svd.to_coefficients, axis=1)
