import numpy as np

from .arrays import aligned, centred, flat, table
from .svd import ScaledSVD


def _decompose(X):
    return ScaledSVD(np.column_stack([np.ones(len(X)), centred(X)]))


class _Influence:
    """What deleting each row does to a fit, with NaN wherever that is undefined."""

    def __init__(self, X, y):
        self.X, y = aligned(table(X), centred(flat(y)))
        self.svd = svd = _decompose(self.X)
        self.rank = svd.basis.shape[1]
        self.freedom = len(y) - self.rank
        residuals = svd.outside(y)
        sse = residuals @ residuals
        self.variance = sse / self.freedom if self.freedom else np.nan
        rounding = (svd.noise * np.abs(svd.solve(y)) @ svd.lengths) ** 2

        self.hat = np.square(svd.basis).sum(axis=1)
        self.slack = 1 - self.hat
        self.residuals = residuals.copy() if sse > rounding else np.full(len(y), np.nan)
        sse_without = sse - residuals**2 / np.maximum(self.slack, 0.5)
        # For the few influential rows both subtractions cancel, so project instead.
        for row in np.flatnonzero((self.hat > 0.5) | (sse_without < sse / 2)):
            outside = svd.outside(np.eye(1, len(y), row)[0])
            slack = outside @ outside
            self.slack[row] = slack if slack > svd.noise**2 else np.nan
            left = residuals - outside * (outside @ residuals) / self.slack[row]
            sse_without[row] = left @ left
        self.sse_without = np.where(sse_without > rounding, sse_without, np.nan)


def leverage(X):
    return np.square(_decompose(table(X)).basis).sum(axis=1)


def studentized_residuals(X, y):
    fit = _Influence(X, y)
    freedom = fit.freedom - 1 if fit.freedom > 1 else np.nan
    return fit.residuals * np.sqrt(freedom / (fit.sse_without * fit.slack))


def cooks_distance(X, y):
    fit = _Influence(X, y)
    return fit.residuals**2 / (fit.rank * fit.variance) * fit.hat / fit.slack**2


def standard_errors(X, y):
    fit = _Influence(X, y)
    uncentre = np.eye(fit.X.shape[1] + 1)
    if fit.rank < len(uncentre):
        return np.full(len(uncentre), np.nan)
    uncentre[0, 1:] = -fit.X.mean(axis=0)
    return np.sqrt(fit.variance) * np.linalg.norm(uncentre @ fit.svd.to_coefficients, axis=1)
