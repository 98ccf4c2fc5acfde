import math
import operator

from .gram_schmidt import QR, centred_design
from .lists import at_least, dot, finite, matrix, mean, norm, training_set


def _hat_diagonal(qr):
    return [dot(row, row) for row in zip(*qr.basis, strict=True)]


class _Fit:
    def __init__(self, rows, targets):
        self.rows, self.targets = rows, targets
        self.centres, columns = centred_design(rows)
        self.qr = QR(columns)
        self.rank = len(self.qr.basis)
        self.freedom = len(rows) - self.rank
        self.level = mean(targets)
        self.weights, self.residuals = self.qr.project([value - self.level for value in targets])
        sizes = [abs(value) for value in self.qr.back_substitute(self.weights)]
        perfect = norm(self.residuals) <= self.qr.noise * dot(sizes, self.qr.sizes)
        self.sse = 0.0 if perfect else dot(self.residuals, self.residuals)

    def variance(self):
        at_least(1, degrees_of_freedom=self.freedom)
        return self.sse / self.freedom

    def effects(self):
        """The coefficients that a unit step along each basis direction would give."""
        units = ([float(j == k) for j in range(self.rank)] for k in range(self.rank))
        return [self.qr.back_substitute(unit) for unit in units]

    def deletions(self):
        """Yield each row's residual, leverage, 1 - leverage, and the SSE of a fit without it."""
        if not self.sse:
            raise ValueError("the fit is perfect")
        for i, hat in enumerate(_hat_diagonal(self.qr)):
            residual = self.residuals[i]
            if hat < 0.5 and residual**2 / (1 - hat) < self.sse / 2:
                yield residual, hat, 1 - hat, self.sse - residual**2 / (1 - hat)
                continue
            # For the few influential rows those subtractions would cancel, so refit.
            rest = _Fit(
                self.rows[:i] + self.rows[i + 1 :], self.targets[:i] + self.targets[i + 1 :]
            )
            if rest.rank < self.rank:
                yield math.nan, hat, math.nan, math.nan
                continue
            row = [1.0, *map(operator.sub, self.rows[i], rest.centres)]
            coordinates = [dot(row, effect) for effect in rest.effects()]
            slack = 1 / (1 + dot(coordinates, coordinates))
            miss = self.targets[i] - rest.level - dot(coordinates, rest.weights)
            yield miss * slack, hat, slack, rest.sse


def leverage(X):
    return _hat_diagonal(QR(centred_design(finite(matrix(X)))[1]))


def studentized_residuals(X, y):
    fit = _Fit(*training_set(X, y))
    if fit.freedom < 2:
        raise ValueError("no degrees of freedom are left without a row")
    return [
        math.copysign(math.inf, residual)
        if sse == 0
        else residual / math.sqrt(slack * sse / (fit.freedom - 1))
        for residual, _, slack, sse in fit.deletions()
    ]


def cooks_distance(X, y):
    fit = _Fit(*training_set(X, y))
    variance = fit.variance()
    return [
        (residual / slack) ** 2 * hat / (fit.rank * variance)
        for residual, hat, slack, _ in fit.deletions()
    ]


def standard_errors(X, y):
    fit = _Fit(*training_set(X, y))
    if fit.rank <= len(fit.centres):
        raise ValueError("the columns are dependent")
    # Each basis direction carries independent noise of the same size into the coefficients.
    effects = [[level - dot(fit.centres, slopes), *slopes] for level, *slopes in fit.effects()]
    sigma = math.sqrt(fit.variance())
    return [sigma * norm(effect) for effect in zip(*effects, strict=True)]
