"""Confidence intervals. Each end misses the truth with probability at most `error`."""

import numpy as np
from scipy.special import bdtr, betaincinv, stdtrit

from harness.data.draw import Array

Interval = tuple[float, float, float]  # the estimate, and its low and high ends


def share_interval(successes: int, draws: int, error: float) -> Interval:
    """Clopper and Pearson's, which is exact."""
    failures = draws - successes
    low = betaincinv(successes, failures + 1, error) if successes else 0.0
    high = 1 - betaincinv(failures, successes + 1, error) if failures else 1.0
    return successes / draws, float(low), float(high)


def median_interval(values: Array, error: float) -> Interval:
    """Between two order statistics, which is exact for any distribution."""
    ordered = np.sort(values)
    # So few values fall below the median with probability at most `error`.
    outside = int(
        np.searchsorted(bdtr(np.arange(len(values) // 2), len(values), 0.5), error, "right")
    )
    if outside == 0:
        return float(np.median(values)), -np.inf, np.inf
    return float(np.median(values)), float(ordered[outside - 1]), float(ordered[-outside])


def mean_interval(values: Array, error: float) -> Interval:
    """Student's, widened on the side of a long tail by Hall's correction for skew. Approximate."""
    count, mean, sd = len(values), float(np.mean(values)), float(np.std(values, ddof=1))
    if not np.isfinite(sd):
        return mean, -np.inf, np.inf
    if sd == 0:
        return mean, mean, mean
    t = -float(stdtrit(count - 1, error))
    a = float(np.mean(((values - mean) / sd) ** 3)) / (6 * np.sqrt(count))

    def corrected(quantile: float) -> float:
        return (
            float((np.cbrt(1 + 6 * a * (quantile - a)) - 1) / (2 * a))
            if abs(a) > 1e-9
            else quantile
        )

    standard_error = sd / np.sqrt(count)
    low, high = max(t, corrected(t)), min(-t, corrected(-t))
    return mean, float(mean - low * standard_error), float(mean - high * standard_error)
