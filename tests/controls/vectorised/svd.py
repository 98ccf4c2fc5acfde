"""Least squares by the singular value decomposition of unit-length columns."""

import numpy as np
import scipy.linalg


class ScaledSVD:
    def __init__(self, design):
        lengths = np.linalg.norm(design, axis=0)
        self.lengths = np.where(lengths == 0, 1.0, lengths)
        self.noise = 4 * max(design.shape) * np.finfo(float).eps
        left, values, right = scipy.linalg.svd(
            design / self.lengths, full_matrices=False, lapack_driver="gesvd"
        )
        kept = values > self.noise * values.max(initial=0)
        self.basis = left[:, kept]
        # Maps coordinates in the basis to coefficients of the design's own columns.
        self.to_coefficients = right[kept].T / values[kept] / self.lengths[:, None]

    def solve(self, targets):
        return self.to_coefficients @ (self.basis.T @ np.asarray_chkfinite(targets))

    def outside(self, values):
        """The part that the columns cannot explain; a second pass clears what the first left."""
        for _ in range(2):
            values = values - self.basis @ (self.basis.T @ values)
        return values
