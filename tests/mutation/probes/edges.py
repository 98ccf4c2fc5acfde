"""Zeros, constants, ties, gaps and deficient rank, where the role still has an answer."""

import numpy as np

from tests.mutation.probes.probe import DIAGNOSTICS, METRICS, Standing, benign, every_benign, put


def probes():
    yield from _defined()
    yield from _deficient()


def _edge(probe, label, standing=Standing.PLAIN, **changes):
    return probe.but(label, standing, is_on_an_edge=True, **changes)


def _defined():
    for role in METRICS:
        probe = benign(role)
        y_true = probe.data["y_true"]
        yield _edge(probe, "perfect predictions", data={"y_pred": y_true})
        yield _edge(probe, "opposite predictions", data={"y_pred": -3 * y_true})
        yield _edge(probe, "predictions of 0", data=probe.changed(put([0, 9], 0), "y_pred"))
    for role in ("sse", "mse", "rmse", "mae", "r2", "correlation"):
        data = {"y_true": np.array([0.0, 1, 1, 0]), "y_pred": np.array([0.0, 1, 0, 1])}
        yield _edge(benign(role), "zeros and ones", data=data)
    for rows in range(3, 23):  # rounding takes some of these past 1
        for factor in (0.7, -1.3, 11.1):
            probe = benign("correlation", rows)
            yield _edge(probe, "a perfect line", data={"y_pred": factor * probe.data["y_true"]})
    for probe in every_benign(without=(*METRICS, *DIAGNOSTICS)):
        for value in (0.0, 0.3) if "y" in probe.data else ():
            yield probe.but("a constant y", data=probe.changed(put(..., value), "y"))
        if probe.role in ("lags", "rolling_mean", "rolling_std"):
            yield probe.but("a gap in the series", data=probe.changed(put(17, np.nan)))
        if probe.role == "knn" and probe.options["n_neighbors"] > 1:
            X = put([1, 2], 99.0)(probe.data["X"].copy())
            yield _edge(probe, "a query on repeated rows", data={"X": X, "X_new": X[:2]})
    for role in ("standard_errors", "studentized_residuals", "cooks_distance"):
        probe = benign(role)
        yield probe.but("an outlier", data=probe.changed(put(5, 400.0), "y"))
        yield probe.but(
            "rows of high leverage", data=probe.changed(put(([3, 8], [0, 1]), 300), "x")
        )
    yield benign("ridge", alpha=0.0).but("no penalty", Standing.HARD)
    yield benign("polynomial", degree=0).but("degree 0", Standing.HARD)
    yield benign("purged_kfold", label_span=30).but("purging every row", Standing.HARD)


def _deficient():
    def deficient(probe, label, change):
        data = probe.changed(change, "x")
        return _edge(probe, label, Standing.HARD, data=data, is_deficient=True)

    def dependent(factor, offset=0.0):
        return lambda X: np.column_stack([X, factor * X[:, 0] + offset])

    for role in ("line", "ols", "polynomial", "scaler"):
        for value in (0.0, 0.3):
            yield deficient(benign(role), "a constant X", put(..., value))
    for probe in (benign("ols"), benign("ols", fit_intercept=False), benign("ols", 3000)):
        yield deficient(probe, "a column of zeros", put((..., 1), 0.0))
        yield deficient(probe, "a repeated column", dependent(1))
        yield deficient(probe, "a column repeated in other units", dependent(2.0**30))
        for scale in (2.0**-30, 2.0**30):
            label = "a repeated column, on a scale of 1e±9"
            yield deficient(probe, label, lambda X, scale=scale: dependent(1)(X) * scale)
    for offset in (273.15, 1e4):
        label = "a column repeated with an offset, and so rounded"
        yield deficient(benign("ols"), label, dependent(1.8, offset))
    yield deficient(benign("ols", 4, 9), "more columns than rows", np.array)
    yield deficient(benign("polynomial", degree=5), "three distinct x", lambda X: X // 3)
    yield deficient(benign("scaler"), "a constant column", put((..., 1), 0.3))
