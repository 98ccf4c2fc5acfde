"""Behaviour 38, by stored size alone: times belong in benchmarks."""

from harness.binding.config import Config
from harness.checks.cost import costs
from harness.cli import main


def stored(role):
    measured = costs(role, Config(), "inhouse", [200, 20_000])
    return [cost.stored_bytes for cost in measured if cost.who.startswith("harness.inhouse")]


def test_a_linear_model_stays_small_and_knn_grows():
    (small, large), (few, many) = stored("ols"), stored("knn")
    assert large < 2 * small
    assert many > 20 * few


def test_command_prints_a_table_and_draws_a_plot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "harness.yaml").write_text("bind:\n  ols: harness.inhouse:OLS\n")
    assert main(["cost", "--rows", "20", "200", "--plot", "cost.svg"]) == 0
    said = capsys.readouterr().out
    assert all(who in said for who in ("harness.inhouse:OLS", "scikit-learn", "statsmodels"))
    assert "<svg" in (tmp_path / "cost.svg").read_text()
