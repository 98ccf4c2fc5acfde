"""Least squares by modified Gram-Schmidt, with pivoting and reorthogonalisation."""

import sys

from .lists import columns_of, dot, mean, norm

EPSILON = sys.float_info.epsilon


def _minus(values, weight, direction):
    return [value - weight * step for value, step in zip(values, direction, strict=True)]


class QR:
    """Factors the columns that are independent; the others get a coefficient of 0."""

    def __init__(self, columns):
        self.sizes = [norm(column) for column in columns]
        self.noise = 4 * EPSILON * max(len(columns), len(columns[0]))
        self.basis, self.triangle, self.kept = [], [], []
        waiting = {j: column for j, column in enumerate(columns) if self.sizes[j]}
        while waiting:
            pivot = max(waiting, key=lambda j: norm(waiting[j]) / self.sizes[j])
            del waiting[pivot]
            weights, rest = self.project(columns[pivot])
            length = norm(rest)
            if length <= self.noise * self.sizes[pivot]:
                break
            unit = [value / length for value in rest]
            self.basis.append(unit)
            self.triangle.append([*weights, length])
            self.kept.append(pivot)
            waiting = {j: _minus(left, dot(left, unit), unit) for j, left in waiting.items()}

    def project(self, values):
        """Return the coordinates of `values` in the basis, and the part outside it."""
        weights = [0.0] * len(self.basis)
        for _ in range(2):
            for k, unit in enumerate(self.basis):
                weight = dot(values, unit)
                weights[k] += weight
                values = _minus(values, weight, unit)
        return weights, values

    def back_substitute(self, weights):
        weights = list(weights)
        solution = [0.0] * len(self.sizes)
        for k in reversed(range(len(self.kept))):
            value = solution[self.kept[k]] = weights[k] / self.triangle[k][k]
            for above in range(k):
                weights[above] -= self.triangle[k][above] * value
        return solution

    def solve(self, targets):
        return self.back_substitute(self.project(targets)[0])


def centred_design(rows):
    """Return the column means, and a column of ones followed by the centred columns."""
    columns = columns_of(rows)
    centres = [mean(column) for column in columns]
    centred = [
        [value - centre for value in column]
        for column, centre in zip(columns, centres, strict=True)
    ]
    return centres, [[1.0] * len(rows), *centred]
