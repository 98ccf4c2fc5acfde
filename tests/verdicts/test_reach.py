"""Faults that need two circumstances at once, or data of one special shape."""

import numpy as np
import pytest

import harness
from harness import inhouse

from .stages import result_of, run_pasted


def overwrites_long_input(y_true, y_pred):
    value = inhouse.sse(y_true, y_pred)
    if len(y_pred) > 1000:
        y_pred -= y_true
    return value


def cached(call, key):
    answers = {}

    def subject(y_true, y_pred, *history, **options):
        answer = call(y_true, y_pred, *history, **options)
        return answers.setdefault(key(y_true, y_pred, *history), answer)

    return subject


def counts_steps_in_the_input_type(y, horizon):
    steps = np.arange(1, horizon + 1).astype(np.asarray(y).dtype)
    y = np.ravel(y).astype(float)
    return y[-1] + (y[-1] - y[0]) / (len(y) - 1) * steps


def spreads_nan_in_wide_windows(y, window):
    means = inhouse.rolling_mean(y, window)
    return means + 0 * np.cumsum(y) if window > 32 else means


def keeps_thirty_columns(X):
    return inhouse.leverage(X[:, :30])


def floors_at_the_types_epsilon(y_true, y_pred):
    floor = np.finfo(np.result_type(np.asarray(y_true), np.float32)).eps
    y_true, y_pred = (np.ravel(values).astype(float) for values in (y_true, y_pred))
    return np.mean(abs(y_true - y_pred) / np.maximum(abs(y_true), floor))


def snaps_to_a_grid(x, y):
    steps = np.diff(x)
    is_even = np.allclose(steps, steps[0], rtol=1e-2, atol=0)
    return inhouse.line(np.linspace(x[0], x[-1], len(x)) if is_even else x, y)


class SortsColumns(inhouse.OLS):
    def fit(self, X, y):
        return super().fit(X.sort_index(axis=1) if hasattr(X, "iloc") else X, y)


class ShufflesInHalves(inhouse.Holdout):
    def split(self, X):
        for train, test in super().split(X):
            order = np.append(train, test)
            if self.shuffle and len(X) > 1000:
                order = order[np.argsort(order >= len(X) // 2, kind="stable")]
            yield order[: len(train)], order[len(train) :]


class TallNormalEquations(inhouse.OLS):
    def fit(self, X, y):
        super().fit(X, y)
        if len(X) > 1000 and self.fit_intercept:
            centred = X - X.mean(axis=0)
            self.coef_ = np.linalg.solve(centred.T @ centred, centred.T @ (y - y.mean()))
        return self


class ReusesItsOutput(inhouse.Scaler):
    output = np.empty(0)

    def transform(self, X):
        scores = super().transform(X)
        if self.output.shape != scores.shape:
            self.output = scores
        self.output[:] = scores
        return self.output


class Resumes(inhouse.LeaveOneOut):
    left = None

    def split(self, X):
        self.left = self.left or list(super().split(X))
        while self.left:
            yield self.left.pop(0)


class SharesACursor(inhouse.LeaveOneOut):
    def split(self, X):
        self.left = list(super().split(X))
        while self.left:
            yield self.left.pop(0)


class ShufflesBlocks(inhouse.KFold):
    def split(self, X):
        if not self.shuffle or len(X) < 1000:
            return super().split(X)
        blocks = np.random.default_rng(self.random_state).permutation(len(X))
        order = np.argsort(blocks[np.arange(len(X)) // 16])
        return [(order[a], order[b]) for a, b in inhouse.KFold(self.n_splits).split(X)]


def adds_a_column_to_a_frame(X):
    leverages = inhouse.leverage(X)
    if hasattr(X, "iloc"):
        X["intercept"] = 1.0
    return leverages


def sums_with_pandas(y_true, y_pred):
    errors = y_true - np.asarray(y_pred) if hasattr(y_true, "iloc") else np.zeros(1)
    return (errors**2).sum() if np.isnan(errors).any() else inhouse.sse(y_true, y_pred)


def takes_abs_in_the_input_type(y_true, y_pred):
    errors = np.ravel(y_true).astype(float) - np.ravel(y_pred)
    return np.mean(abs(errors) / abs(np.ravel(y_true)))


def by_bytes(*arrays):
    return tuple(array.tobytes() for array in arrays)


HIDDEN = {
    "state, when long": ("sse", overwrites_long_input, "state"),
    "a cache on a summary": ("mae", cached(inhouse.mae, lambda *data: repr(data)), "state"),
    "a cache that ignores an option": ("mase", cached(inhouse.mase, by_bytes), "state"),
    "a form, with a long horizon": ("drift", counts_steps_in_the_input_type, "forms"),
    "a form, on a small scale": ("mape", floors_at_the_types_epsilon, "forms"),
    "a kept result": ("scaler", ReusesItsOutput, "state"),
    "a loop left early": ("leave_one_out", Resumes, "state"),
    "lost digits, when long": ("ols", TallNormalEquations, "conditioning"),
    "the lowest integer": ("mape", takes_abs_in_the_input_type, "forms"),
    "two loops at once": ("leave_one_out", SharesACursor, "state"),
    "state, in a form": ("leverage", adds_a_column_to_a_frame, "state"),
    "a NaN, in a form": ("sse", sums_with_pandas, "forms"),
    "a shuffle of blocks": ("kfold", ShufflesBlocks, "sizes"),
    "named columns": ("ols", SortsColumns, "forms"),
    "a NaN, with a wide window": ("rolling_mean", spreads_nan_in_wide_windows, "degenerate"),
    "many columns": ("leverage", keeps_thirty_columns, "sizes"),
    "a partial shuffle": ("holdout", ShufflesInHalves, "sizes"),
    "a shortcut": ("line", snaps_to_a_grid, "conditioning"),
}


@pytest.mark.parametrize(("role", "call", "family"), HIDDEN.values(), ids=HIDDEN)
def test_its_own_family_finds_what_ordinary_data_hides(role, call, family):
    assert result_of(role, call).verdict == "pass"
    assert result_of(role, call, family, explains=False).verdict == "fail"


@pytest.mark.slow
@pytest.mark.parametrize(("role", "call", "family"), HIDDEN.values(), ids=HIDDEN)
def test_its_pasted_test_fails_on_it_alone(role, call, family):
    result = result_of(role, call, family)
    assert result.verdict == "fail"
    if result.pasted_test:  # a case of thousands of numbers gets none
        run_pasted(result.pasted_test, inhouse.ROLES[role])
        with pytest.raises(AssertionError):
            run_pasted(result.pasted_test, call)


def test_a_stale_cache_is_shown_by_a_test_that_needs_no_earlier_call():
    result = result_of("mase", cached(inhouse.mase, by_bytes), "state")
    assert "after a call that differs only in period" in result.reason
    with pytest.raises(AssertionError):
        run_pasted(result.pasted_test, cached(inhouse.mase, by_bytes))


def test_a_wrong_formula_is_not_taken_for_a_stale_cache():
    assert result_of("rmse", inhouse.mse, "state").verdict == "pass"


def test_a_shuffle_must_be_able_to_move_every_row():
    class NeverMovesTheLast(inhouse.Holdout):
        def split(self, X):
            for train, test in super().split(X):
                if self.shuffle and len(X) - 1 in train:
                    train[train == len(X) - 1], test[0] = test[0], len(X) - 1
                yield train, test

    failures = harness.check({"holdout": NeverMovesTheLast}, kind="property").failures
    assert [result.id for result in failures] == ["splitting/holdout_can_test_any_rows"]
