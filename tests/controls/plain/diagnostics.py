import math

from .gram_schmidt import QR, centred_design
from .lists import deviations, dot, finite, matrix, norm, training_set


def _hat_diagonal(qr):
    return [dot(row, row) for row in zip(*qr.basis, strict=True)]


class _Fit:
    def __init__(self, X, y):
        rows, targets = training_set(X, y)
        self.centres, columns = centred_design(rows)
        self.qr = QR(columns)
        self.rank = len(self.qr.basis)
        self.freedom = len(rows) - self.rank
        if self.freedom < 1:
            raise ValueError("no residual degrees of freedom")
        weights, self.residuals = self.qr.project(deviations(targets))
        sizes = [abs(value) for value in self.qr.back_substitute(weights)]
        self.rounding = self.qr.noise * dot(sizes, self.qr.sizes)
        self.sse = dot(self.residuals, self.residuals)

    def deletions(self):
        """Yield each row's residual, leverage, 1 - leverage, and the SSE of a fit without it."""
        if math.sqrt(self.sse) <= self.rounding:
            raise ValueError("the fit is perfect")
        for i, hat in enumerate(_hat_diagonal(self.qr)):
            residual = self.residuals[i]
            if hat < 0.5 and residual**2 / (1 - hat) < self.sse / 2:
                yield residual, hat, 1 - hat, self.sse - residual**2 / (1 - hat)
                continue
            # The subtractions above would cancel, so project the row's indicator instead.
            _, outside = self.qr.project([float(j == i) for j in range(len(self.residuals))])
            if norm(outside) <= self.qr.noise:
                yield math.nan, hat, math.nan, math.nan
                continue
            slack, residual = dot(outside, outside), dot(outside, self.residuals)
            left = [e - residual / slack * c for e, c in zip(self.residuals, outside, strict=True)]
            yield residual, hat, slack, dot(left, left)


def leverage(X):
    return _hat_diagonal(QR(centred_design(finite(matrix(X)))[1]))


def studentized_residuals(X, y):
    fit = _Fit(X, y)
    if fit.freedom < 2:
        raise ValueError("no degrees of freedom are left without a row")
    return [
        math.copysign(math.inf, residual)
        if math.sqrt(sse) <= fit.rounding
        else residual / math.sqrt(slack * sse / (fit.freedom - 1))
        for residual, _, slack, sse in fit.deletions()
    ]


def cooks_distance(X, y):
    fit = _Fit(X, y)
    variance = fit.sse / fit.freedom
    return [
        (residual / slack) ** 2 * hat / (fit.rank * variance)
        for residual, hat, slack, _ in fit.deletions()
    ]


def standard_errors(X, y):
    fit = _Fit(X, y)
    if fit.rank <= len(fit.centres):
        raise ValueError("the columns are dependent")
    # Each basis direction carries independent noise of the same size into the coefficients.
    effects = []
    for k in range(fit.rank):
        level, *slopes = fit.qr.back_substitute([float(j == k) for j in range(fit.rank)])
        effects.append([level - dot(fit.centres, slopes), *slopes])
    sigma = math.sqrt(fit.sse / fit.freedom)
    return [sigma * norm(effect) for effect in zip(*effects, strict=True)]
