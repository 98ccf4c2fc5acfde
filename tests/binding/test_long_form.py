from pathlib import Path

import pytest
import statsmodels.api as sm

from harness.binding.config import read_config
from harness.errors import FileMistakes
from tests.binding import styles
from tests.binding.helpers import assert_pasted_test_fails, result_of

LEARNER = {"fit": "addEvidence", "predict": "query"}
ONES_FIRST = {"coef": "result[1:]", "intercept": "result[0]"}
STYLES = [
    ("ols", styles.Learner, LEARNER),
    ("ols", styles.Learner, LEARNER | {"coef": "weights[:-1]", "intercept": "weights[-1]"}),
    (
        "ols",
        styles.ColumnLearner,
        {"fit": "train(X, column(y))", "returns": "flat(result)", "coef": "flat(result.w[1:])"},
    ),
    ("ols", styles.least_squares, {"args": "ones_first(X), y", **ONES_FIRST}),
    (
        "ols",
        sm.OLS,
        {
            "args": "y, ones_last(X)",
            "fit": "fit()",
            "predict": "fitted.predict(ones_last(X))",
            "coef": "fitted.params[:-1]",
        },
    ),
    ("polynomial", styles.polyfit, {"args": "flat(X), y, degree", "coef": "result[::-1]"}),
    ("knn", styles.Neighbours, {"args": ["k=n_neighbors", "classifier=False"], "each": "row"}),
    ("knn", styles.knn_predict, {"args": "X, y, X_new, k=n_neighbors"}),
    ("line", styles.intercept_and_slope, {"args": "list(x), list(y)", "returns": "result[::-1]"}),
    (
        "line",
        styles.Learner,
        {"fit": "addEvidence(column(x), y)", "args": [], "returns": "weights"},
    ),
    ("mape", styles.mape, {"args": ["y_pred", "y_true"]}),
    ("mae", styles.Scores, {"returns": "MAE()"}),
    (
        "mse",
        styles.long_mse,
        {
            "args": "frame(unique_id=0, y=y_true, mine=y_pred), models=['mine']",
            "returns": "result['mine'].item()",
        },
    ),
    (
        "seasonal_naive",
        styles.Seasonal,
        {"args": "sp=period", "fit": "fit(series(y))", "predict": "predict(fh=steps(horizon))"},
    ),
    ("naive", styles.Naive, {"fit": "fit", "predict": "forecast"}),
    ("drift", styles.next_by_drift, {"each": "step"}),
    ("seasonal_naive", styles.next_in_season, {"each": "step"}),
    ("drift", styles.drift_at, {"args": "y, horizon", "each": "step"}),
    ("lags", styles.lag, {"args": "series(y), n_lags", "each": "column"}),
    ("lags", styles.with_lags, {"args": "frame(close=y), n_lags", "returns": "iloc[:, 1:]"}),
    ("rolling_mean", styles.latest_mean, {"each": "row"}),
    (
        "rolling_mean",
        styles.add_average,
        {"args": "frame(close=y), window", "returns": "iloc[:, -1]"},
    ),
    ("rolling_mean", styles.valid_average, {"returns": "padded(result, len(y))"}),
    (
        "rolling_std",
        styles.dropped_std,
        {"args": "series(y), window", "returns": "padded(result, len(y))"},
    ),
    (
        "scaler",
        styles.ColumnScaler,
        {"fit": "learn", "transform": "apply", "inverse_transform": "undo", "each": "column"},
    ),
    ("scaler", styles.ColumnScaler, {"fit": "learn", "transform": "apply", "each": "column"}),
    (
        "holdout",
        styles.train_test_split,
        {"args": "row_numbers(X), X, test_size, seed=random_state", "returns": "result[:2]"},
    ),
    ("kfold", styles.fold_slices, {"args": "frame(row_numbers(X)), n_splits"}),
    ("leave_one_out", styles.leave_out, {"args": "len(X)"}),
    (
        "purged_kfold",
        styles.GapFolds,
        {
            "args": "n_splits, label_span, label_span + embargo",
            "split": "blocks",
            "returns": "result[::-1]",
        },
    ),
]


@pytest.mark.parametrize("family", ["agrees", "state"])
@pytest.mark.parametrize(("role", "code", "keys"), STYLES)
def test_right_code_passes_however_it_is_called(role, code, keys, family):
    result = result_of(role, code, family, cases=12, **keys)
    assert result.verdict == "pass", result.message


def test_what_the_code_lacks_is_listed_as_not_checked():
    lacks = " ".join(result_of("ols", styles.Learner, **LEARNER).not_checked)
    assert all(f"{name} of ols" in lacks for name in ("fit_intercept", "coef_", "intercept_"))


def test_a_mistyped_attribute_is_an_error_and_not_a_lack():
    result = result_of("ols", styles.Learner, coef="wieghts[:-1]", **LEARNER)
    assert result.verdict == "error"
    assert "wieghts" in result.message


@pytest.mark.parametrize(
    ("role", "code", "keys"),
    [
        ("ols", styles.Learner, LEARNER | {"coef": "weights[1:]"}),
        ("mape", styles.mape, {"args": "list(y_true), series(y_pred)", "convention": "percent"}),
        ("naive", styles.next_by_drift, {"each": "step"}),
        ("rolling_std", styles.latest_mean, {"each": "row"}),
        (
            "holdout",
            styles.train_test_split,
            {"args": "row_numbers(X), X, 1 - test_size, random_state", "returns": "result[:2]"},
        ),
    ],
)
def test_a_wrong_answer_fails_and_its_pasted_test_stands_alone(role, code, keys):
    result = result_of(role, code, **keys)
    assert result.verdict == "fail"
    assert "harness" not in result.pasted_test
    assert_pasted_test_fails(result)


@pytest.mark.parametrize(
    ("role", "keys", "culprit", "message"),
    [
        ("mae", "args: [y_prd, y_true]", "[y_prd", "Did you mean 'y_pred'?"),
        ("mae", "arg: [y_pred, y_true]", "arg:", "Did you mean 'args'?"),
        ("mae", "args: 'y_true, lst(y_pred)'", "'y_true", "Did you mean 'list'?"),
        ("mae", "args: 'y_true,, y_pred'", "'y_true", "cannot be read"),
        ("mae", "args: 'y_true) + call(y_pred'", "'y_true", "the arguments alone"),
        ("mae", "args: 'a=1, a=2'", "'a=1", "repeated"),
        ("mae", "args: '*y_true'", "'*y", "Python adapter"),
        ("mae", "args: 'lambda: 0'", "'lambda", "Python adapter"),
        ("mae", "returns: result.__class__", "result", "two underscores"),
        ("mae", "returns: padded(result)", "padded", "missing a required argument: 'rows'"),
        ("mae", "returns: []", "[]", "must not be empty"),
        ("mae", "coef: w", "coef", "does not apply to mae"),
        ("mae", "convention: percent", "percent", "It has none"),
        ("mae", "precision: float16", "float16", "cannot be"),
        ("ols", "fit: add evidence", "add", "cannot be read"),
        ("ols", "predict: 'query(X, y)'", "'query", "unknown name 'y'"),
        ("ols", "each: step", "step", "can only be 'row'"),
        ("knn", "args: [k=3]", "[k", "needs n_neighbors"),
        ("knn", "args: [k=n_neighbors, classifier=false]", "[k", "Did you mean 'False'?"),
        ("knn", "args: [n_neighbors, mode=mean]", "[n_", "Text needs quotes"),
    ],
)
def test_a_mistake_in_the_keys_is_located(project, role, keys, culprit, message):
    project({"harness.yaml": f"bind:\n  {role}:\n    call: mine:code\n    {keys}\n"})
    with pytest.raises(FileMistakes) as caught:
        read_config(Path("harness.yaml"))
    (mistake,) = caught.value.mistakes
    assert (mistake.place.line, mistake.place.column) == (4, 5 + keys.index(culprit))
    assert message in mistake.message


def test_a_list_that_yaml_split_inside_brackets_is_mended(project):
    project({"harness.yaml": "bind:\n  mae: {call: a:b, args: [frame(y=y_true, m=y_pred), true]}"})
    adapting = read_config(Path("harness.yaml")).bind["mae"].adapting
    assert adapting == {"args": "call(frame(y=y_true, m=y_pred), True)"}
