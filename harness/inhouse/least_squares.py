"""Least squares by Householder QR, refined in double-double where digits are at risk."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from . import double_double as dd
from .designs import Design
from .numerics import EPS, binary_scale, row_norms
from .validation import Array

# Few enough for a block of the table to stay in the processor's cache.
BLOCK_ROWS = 4096
# Refine when rounding errors may have been magnified by more than this: 13 digits are then safe.
TOLERATED_MAGNIFICATION = 256
# With many rows, the coefficient of any irrelevant column is so near 0 that it seems at risk.
# Its digits do not merit tripling the time, unless the problem is also badly conditioned.
MANY_ROWS = 100_000
WELL_CONDITIONED = 64
# Below this condition number the rank is certainly full, and no SVD is needed to find it.
CLEARLY_FULL_RANK = 1e10


class Solution(NamedTuple):
    coefficients: Array
    # The terms' weights, followed by −1 for the target: times the table, they give the errors.
    weights: dd.Pair
    # `root @ root.T` inverts the terms' Gram matrix. There is one column for each unit of rank.
    root: Array

    @property
    def full_rank(self) -> bool:
        terms, rank = self.root.shape
        return bool(rank == terms)


def solve(design: Design, penalties: Array | None = None, *, refine: bool = False) -> Solution:
    """Minimises SSE + Σ penalties·weights². `refine` refines whatever the conditioning."""
    triangle = _factorise(design, penalties)
    norms = row_norms(triangle.T)
    if not math.isfinite(sum(norms.tolist())):
        raise ValueError("X or y is too large: the fit overflows float64")
    root, projection, condition = _invert(triangle, norms[:-1], design)
    weights = np.empty(len(norms))
    weights[:-1], weights[-1] = root.dot(projection), -1
    conversion = design.conversion()
    coefficients = conversion.dot(weights)

    # The first-order effect on each coefficient of a relative error in every column.
    disturbance = norms.dot(np.abs(weights)) + condition * abs(triangle[-1, -1])
    effects = row_norms(conversion[:, :-1].dot(root)) * (disturbance / TOLERATED_MAGNIFICATION)
    at_risk = np.count_nonzero(effects > np.abs(coefficients)) > 0
    worthwhile = design.rows <= MANY_ROWS or condition > WELL_CONDITIONED
    if not (refine or (at_risk and worthwhile)):
        return Solution(coefficients, (weights, np.zeros(len(weights))), root)
    refined = _refine(design, penalties, weights, root, norms, condition)
    return Solution(dd.dot(design.exact_conversion(), refined), refined, root)


def blocks(design: Design) -> list[slice]:
    return [slice(start, start + BLOCK_ROWS) for start in range(0, design.rows, BLOCK_ROWS)]


def _factorise(design: Design, penalties: Array | None) -> Array:
    """The R of the table's QR factorisation. Its last column holds Qᵀ·target."""
    parts = [_triangle(design.table(rows).T) for rows in blocks(design)]
    if penalties is not None:
        parts.append(np.eye(len(penalties), len(penalties) + 1) * np.sqrt(penalties)[:, None])
    return parts[0] if len(parts) == 1 else _triangle(np.concatenate(parts))


def _triangle(scratch: Array) -> Array:
    from scipy.linalg import lapack

    rows, columns = scratch.shape
    packed: Array = lapack.dgeqrf(scratch, lwork=32 * columns, overwrite_a=True)[0]
    if rows < columns:
        packed = np.concatenate([packed, np.zeros((columns - rows, columns))])
    return packed[:columns] * _upper_ones(columns)


@lru_cache(maxsize=16)
def _upper_ones(size: int) -> Array:
    """Kept because np.triu takes longer than a small factorisation."""
    return np.triu(np.ones((size, size)))


def _invert(triangle: Array, norms: Array, design: Design) -> tuple[Array, Array, float]:
    """The root, the vector that it turns into the weights, and the condition number.

    Both rank and condition are those of terms scaled to unit norm, so units play no part.
    """
    from scipy.linalg import lapack

    terms, projection = triangle[:-1, :-1], triangle[:-1, -1]
    root, singular = lapack.dtrtri(terms)
    scaled_root = (root * norms[:, None]).ravel()
    condition = math.sqrt(scaled_root.dot(scaled_root))
    if not singular and condition < CLEARLY_FULL_RANK:
        return root, projection, condition

    scales = np.divide(1, norms, out=np.zeros(len(norms)), where=norms > 0)
    left, strengths, right = np.linalg.svd(terms * scales)
    # A direction is noise if the factorisation's rounding explains it, or the input's: a column
    # in kelvin differs from one in degrees Celsius by rounding errors of the size of 273·eps.
    root_rows = math.sqrt(design.rows)
    input_noise = EPS * root_rows * row_norms(right * (design.origins * scales))
    noise = EPS * (len(norms) + 4 * root_rows) + np.minimum(input_noise, 0.1 / CLEARLY_FULL_RANK)
    kept = strengths > noise
    root = scales[:, None] * right[kept].T / strengths[kept]
    return root, projection @ left[:, kept], 1 / strengths[kept].min(initial=1.0)


def _refine(
    design: Design,
    penalties: Array | None,
    start: Array,
    root: Array,
    norms: Array,
    condition: float,
) -> dd.Pair:
    """Corrects the weights until they satisfy normal equations formed in double-double."""
    scales = np.array([binary_scale(norm) for norm in norms.tolist()])
    gram = dd.gram(map(design.exact_table, blocks(design)), scales, design.rows)
    zeros = np.zeros(len(scales))
    if penalties is not None:
        gram = dd.add(gram, (np.diag(np.append(penalties, 0) * scales * scales), zeros))

    units = scales / scales[-1]
    weights = start / units, zeros
    # A last row of zeros holds the target's weight at −1.
    scaled_root = np.zeros((len(scales), root.shape[1]))
    scaled_root[:-1] = root / scales[:-1, None]
    # Each step shrinks the error by about condition·eps, so a worse condition takes more steps.
    for _ in range(1 + int(math.log10(condition + 1) / 3)):
        gradient = dd.dot(gram, weights)
        weights = dd.two_sum(weights[0], weights[1] - scaled_root.dot(gradient.dot(scaled_root)))
    return weights[0] * units, weights[1] * units
