"""One project with specs, roles, oracles, generators, pipelines and waivers of its own."""

import json
from pathlib import Path

import pytest

FILES = {
    "harness.yaml": """
        roles:
          wape: {like: mae, meaning: The absolute errors' share of the absolute values.}
          max_error: {like: mae}
          drawdown: {arguments: [prices]}
        bind:
          wape: new.py:wape
          max_error: new.py:max_error
          drawdown: new.py:drawdown
          mae: new.py:mae
          rmse: new.py:rmse
        oracles:
          old:
            wape: {call: old.py:wape, args: [y_pred, y_true]}
            max_error: old.py:max_error
            drawdown: old.py:drawdown
        generators:
          prices: old.py:prices
        causal:
          honest: {call: new.py:lagged, data: sales.csv, time: day, sees: past}
          leaky: {call: new.py:filled, data: sales.csv, time: day}
        specs: [claims]
        waive:
          "own/waived_*": Known, and harmless.
          own/drawdown_is_a_share: It used to fail.
    """,
    "old.py": """
        import numpy as np

        def wape(pred, true):
            return sum(abs(t - p) for t, p in zip(true, pred)) / sum(map(abs, true))

        def max_error(y_true, y_pred):
            return max(abs(y_true - y_pred))

        def drawdown(prices):
            return max(1 - low / high for i, high in enumerate(prices) for low in prices[i:])

        def prices(rng, days):
            return {"close": np.exp(np.cumsum(rng.normal(0, 0.1, days)))}
    """,
    "new.py": """
        import numpy as np

        def wape(y_true, y_pred):
            return np.abs(y_true - y_pred).sum() / np.abs(y_true).sum()

        def max_error(y_true, y_pred):
            return np.max(y_true - y_pred)

        def drawdown(prices):
            return np.max(1 - prices / np.maximum.accumulate(prices))

        def mae(y_true, y_pred):
            return np.abs(y_true - y_pred).mean()

        def rmse(y_true, y_pred):
            return np.sqrt(np.mean((y_true - y_pred) ** 2)) / 10

        def lagged(df):
            return df["sales"].shift(1)

        def filled(df):
            return df[["sales"]].bfill()
    """,
    "sales.csv": "day,sales\n"
    + "".join(f"2024-01-{day:02},{'' if day == 9 else day * 7 % 11}\n" for day in range(1, 21)),
    "claims/own/drawdown_as_before.yaml": """
        claim: The new drawdown is the old one.
        given: {market: "prices(days=integers(2, 30))"}
        agrees: {value: drawdown(market.close), with: [old]}
    """,
    "claims/own/drawdown_is_a_share.yaml": """
        claim: A drawdown lies between 0 and 1.
        given: {market: prices(days=20)}
        always: [0 <= drawdown(market.close) < 1]
    """,
    "claims/own/waived_claim.yaml": """
        claim: Prices never fall.
        given: {market: prices(days=20)}
        always: [drawdown(market.close) == 0]
    """,
    "claims/own/two_roles.yaml": """
        claim: MAE never exceeds RMSE.
        given: {data: predictions(rows=10)}
        always:
          - mae(data.y_true, data.y_pred) <= rmse(data.y_true, data.y_pred)
    """,
}


def test_a_project_extends_the_harness_without_a_fork(project, command):
    project(FILES)
    selection = "own/ or causal/ or /wape_agrees or /max_error_agrees"
    status, output = command("check", "-k", selection, "--cases", "10", "--json", "out.json")
    assert status == 1, output
    results = {r["id"]: r for r in json.loads(Path("out.json").read_text())["results"]}
    assert {name: result["verdict"] for name, result in results.items()} == {
        "causal/honest": "pass",
        "causal/leaky": "fail",
        "metrics/max_error_agrees": "fail",
        "metrics/wape_agrees": "pass",
        "own/drawdown_as_before": "pass",
        "own/drawdown_is_a_share": "pass",
        "own/two_roles": "fail",
        "own/waived_claim": "waived",
    }
    assert "old.py:max_error" in results["metrics/max_error_agrees"]["message"]
    assert "The fault is in rmse (new.py:rmse)" in results["own/two_roles"]["message"]
    assert "first at row 8 (2024-01-09)" in results["causal/leaky"]["message"]
    assert "Known, and harmless." in output
    (unneeded,) = (line for line in output.splitlines() if "no longer needed" in line)
    assert "own/drawdown_is_a_share" in unneeded


def test_the_dry_run_covers_own_roles_oracles_and_pipelines(project, command):
    project(FILES)
    status, output = command("check", "--dry-run")
    assert status == 0, output
    for shown in (
        "wape, oracle old (old.py:wape)",
        "Not called",
        "new.py:filled(table) -> 20 rows",
    ):
        assert shown in output


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("waive: {metrics/mae_agree: Why not.}", "Did you mean 'metrics/mae_agrees'?"),
        ("waive: {'*_formz': Why not.}", "no spec has the id"),
        ("waive: {metrics/mae_agrees: ''}", "must not be empty"),
        ("bind: {r_2: a:b}", "Did you mean 'r2'?"),
        ("roles: {mae: {like: mse}}", "is taken"),
        ("roles: {wape: {}}", "either 'like' or 'arguments'"),
        ("roles: {wape: {arguments: [a, a]}}", "distinct names"),
        ("oracles: {exact: {mae: a:b}}", "is taken"),
        ("oracles: {old: {mae: {call: a:b, args: [z]}}}", "unknown name 'z'"),
        ("generators: {normal: a:b}", "is taken"),
        ("specs: [absent]", "there is no folder"),
        ("causal: {f: {call: a:b, data: absent.csv, time: t}}", "there is no file"),
    ],
)
def test_a_mistake_in_the_config_is_located(project, command, config, message):
    project({"harness.yaml": config})
    status, output = command("validate")
    assert status == 2
    assert output.startswith("harness.yaml:1:")
    assert message in output
