"""`harness audit` tells an author whether a spec can fail."""

import json

import pytest

from harness.cli import main

SPEC = "claim: A claim.\ngiven:\n  data: predictions(20)\nalways:\n  - {}\n"
SCORE = "mae(data.y_true, data.y_pred)"


@pytest.mark.parametrize(
    ("statement", "status", "said"),
    [
        (f"{SCORE} == mean(abs(data.y_true - data.y_pred))", 0, "catches mae_errors_cancel"),
        (f"0 * {SCORE} == 0", 1, "Specs that catch nothing:\n  mine"),
        (f"{SCORE} < 0", 1, "Specs that are false of the reference:\n  mine"),
    ],
)
def test_one_spec(tmp_path, monkeypatch, capsys, statement, status, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text(SPEC.format(statement))
    assert main(["audit", "mine.yaml", "--json", "audit.json"]) == status
    assert said in capsys.readouterr().out
    catches = json.loads((tmp_path / "audit.json").read_text())["catches"]
    assert bool(catches.get("mine")) == (status == 0)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["audit.json", "mine.yaml"]
