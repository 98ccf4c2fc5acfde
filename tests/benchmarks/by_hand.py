"""The baseline: the fastest way to write these two checks by hand with pytest and Hypothesis.

Hypothesis draws only sizes and a seed, which gives up shrinking the values.
"""

import os

import numpy as np
import statsmodels.api as sm
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

from harness.inhouse import OLS, r2

quick = settings(
    max_examples=int(os.environ.get("CASES", "100")),
    database=None,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
sizes = {"rows": st.integers(10, 60), "seed": st.integers(0, 2**32)}


@quick
@given(columns=st.integers(1, 5), **sizes)
def test_ols(rows, columns, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(rows, columns)), rng.normal(size=rows)
    with_ones = np.c_[np.ones(rows), X]
    ours = OLS().fit(X, y).predict(X)
    for theirs in (
        LinearRegression().fit(X, y).predict(X),
        sm.OLS(y, with_ones).fit().predict(with_ones),
    ):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)


@quick
@given(**sizes)
def test_r2(rows, seed):
    y_true, y_pred = np.random.default_rng(seed).normal(size=(2, rows))
    np.testing.assert_allclose(r2(y_true, y_pred), r2_score(y_true, y_pred), atol=1e-9)
