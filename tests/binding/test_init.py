import json
from pathlib import Path

import pytest

from harness.binding.config import read_config
from harness.binding.nearby import modules_in, tables_beside
from harness.binding.proposing import confirm, shortlist
from harness.binding.synonyms import role_named
from harness.roles import ROLES
from harness.spec.schema import SPEC_SCHEMA

PANEL = "Date,Ticker,Close\n" + "".join(
    f"2024-01-{day:02},{ticker},{day * 2}\n" for day in range(1, 13) for ticker in "AB"
)
MESSY = """
    import os
    from math import dist as mae
    print("noise on import")

    def r_squared(actual, predicted):
        return 0.5

    def r2(y_true, y_pred):
        return 0.25

    def calc_mape(pred, true):
        return abs((true - pred) / true).mean()

    def mse(y_true, y_pred):
        os._exit(3)

    def rmse(y_true, y_pred):
        return y_true - y_pred

    def sse(y_true, y_pred, connection):
        open("called", "w")

    def reset_database():
        open("called", "w")

    def tidy(df):
        open("called", "w")

    def save_features(df):
        open("called", "w")

    def make_labels(df):
        return df["Close"].shift(-1)

    def build(df):
        return df.groupby("Ticker")["Close"].shift(1)
"""


def test_init_calls_only_its_shortlist_and_binds_what_has_the_right_shape(project, command):
    project({"messy.py": MESSY, "data/prices.csv": PANEL})
    status, output = command("init", "messy.py")
    assert status == 0
    assert not Path("called").exists()
    assert "noise" not in output
    assert "messy:r_squared, as r2" in output

    config = read_config(Path("harness.yaml"))
    calls = {role: entry.call for role, entry in config.bind.items()}
    assert calls == {"r2": "messy:r_squared", "mape": "messy:calc_mape"}
    assert config.bind["mape"].adapting == {"args": "call(y_pred, y_true)"}
    ((pipeline, _),) = config.causal.values()
    assert (pipeline.call, pipeline.time, pipeline.group) == ("messy:build", "Date", "Ticker")
    text = Path("harness.yaml").read_text()
    for left_out in ("# mse: messy:mse", "# rmse:", "# sse:", "# tidy:", "'connection'"):
        assert left_out in text


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"mine.py": ""}, [], "harness init mine.py"),
        ({}, ["absent.py"], "no such file"),
        ({}, ["not a module"], "this is no module"),
        ({}, ["absent"], "No module named 'absent'"),
        ({"mine.py": "def helper(): ..."}, ["mine"], "To bind by hand"),
        ({"mine.py": "raise SystemExit"}, ["mine"], "cannot import mine"),
        ({"mine.py": "while True: pass"}, ["mine", "--timeout", "0.5"], "within 0.5 s"),
    ],
)
def test_init_says_why_it_wrote_nothing(project, command, files, arguments, message):
    project(files)
    status, output = command("init", *arguments)
    assert status == 2
    assert message in output
    assert not Path("harness.yaml").exists()


def test_init_overwrites_nothing(project, command):
    project({"messy.py": MESSY, "harness.yaml": "# mine"})
    assert command("init", "messy")[0] == 2
    assert Path("harness.yaml").read_text() == "# mine"


@pytest.mark.parametrize(
    ("source", "role", "keys"),
    [
        ("def r2_score(x, y): return 0", "r2", {}),
        ("def mse(*, y_true, y_pred): return 0", "mse", {"args": "y_true=y_true, y_pred=y_pred"}),
        ("def mape(y_hat, y): return 0", "mape", {"args": "y_pred, y_true"}),
        (
            "def mase(actual, forecast, insample, m=1): return 0",
            "mase",
            {"args": "y_true, y_pred, y_train, m=period"},
        ),
        (
            "def moving_average(values, n=5): return values.rolling(n).mean()",
            "rolling_mean",
            {"args": "series(y), n=window"},
        ),
        (
            "def sma(y, window): return np.convolve(y, np.ones(window), 'valid') / window",
            "rolling_mean",
            {"returns": "padded(result, len(y))"},
        ),
        (
            "def sma(y, window): return y.rolling(window).mean().dropna().reset_index(drop=True)",
            "rolling_mean",
            {"args": "series(y), window", "returns": "padded(list(result), len(y))"},
        ),
        (
            "def fit_line(xs, ys): return np.polyfit(xs, ys, 1)[::-1]",
            "line",
            {"returns": "result[::-1]"},
        ),
        (
            "def least_squares(A, b): return np.linalg.lstsq(A, b)[0]",
            "ols",
            {"args": "ones_first(X), y", "coef": "result[1:]", "intercept": "result[0]"},
        ),
        (
            "def train_test_split(X, y, test_size=0.2, seed=0): return X[3:], X[:3], y[3:], y[:3]",
            "holdout",
            {
                "args": "row_numbers(X), row_numbers(X), test_size=test_size, seed=random_state",
                "returns": "result[:2]",
            },
        ),
        (
            """
class KNNLearner:
    def __init__(self, k=3, verbose=False): ...
    def train(self, X, y): ...
    def query(self, row): return 1.0""",
            "knn",
            {"args": "k=n_neighbors", "fit": "train", "predict": "query", "each": "row"},
        ),
        (
            """
class NaiveForecaster:
    def fit(self, y): ...
    def forecast(self, h): return [0] * h""",
            "naive",
            {"fit": "fit", "predict": "forecast"},
        ),
    ],
)
def test_the_keys_are_proposed(project, source, role, keys):
    project({"mine.py": f"import numpy as np\n{source}"})
    (candidate,) = shortlist("mine.py", Path.cwd())
    confirmed = confirm(candidate, Path.cwd())
    assert (confirmed.role, confirmed.ways, confirmed.problem) == (role, (keys,), "")


def test_each_role_is_known_by_its_own_name_and_by_no_unrelated_one():
    assert [role_named(name) for name in ROLES] == list(ROLES)
    others = ("adjusted_r2", "plot_rmse", "LogisticRegression", "NaiveBayes", "fit", "model")
    assert not any(map(role_named, others))


def test_of_a_folder_only_the_promising_files_are_imported(project):
    mae = "def mae(a, b): ..."
    project({"lib/__init__.py": "", "lib/scores.py": mae, "lib/deploy.py": "def go(): ..."})
    project({"lib/tests/test_scores.py": mae, "week-1/scores.py": mae})
    assert modules_in(".", Path.cwd()) == ["lib.scores", "week-1/scores.py"]
    assert modules_in("lib", Path.cwd()) == ["lib.scores"]


def test_only_tables_with_a_time_column_are_proposed(project):
    project({"a.csv": "x,y\n1,2\n3,4\n", "b.csv": PANEL, "c.csv": ""})
    assert tables_beside(["mine"], Path.cwd()) == [
        {"data": "b.csv", "time": "Date", "group": "Ticker"}
    ]


@pytest.mark.parametrize(
    "config",
    [None, "bind: {knn: harness.inhouse:KNN}", "bind: {kfold: harness.inhouse:KFold}"],
)
def test_new_writes_a_spec_that_passes_and_its_schema(project, command, config):
    project({"harness.yaml": config} if config else {})
    assert command("new", "first")[0] == 0
    spec = Path("my_specs/first.yaml")
    schema = spec.read_text().splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    assert json.loads(spec.with_name(schema).read_text()) == SPEC_SCHEMA
    status, output = command("check", str(spec), "--cases", "10")
    assert status == 0, output


def test_new_overwrites_nothing(project, command):
    project({"claims/a.yaml": "# mine", "claims/spec.schema.json": "{}"})
    project({"harness.yaml": "specs: [claims]"})
    assert command("new", "a")[0] == 2
    assert command("new", "b")[0] == 0
    assert Path("claims/b.yaml").exists()
    assert Path("claims/a.yaml").read_text() == "# mine"
    assert Path("claims/spec.schema.json").read_text() == "{}"
