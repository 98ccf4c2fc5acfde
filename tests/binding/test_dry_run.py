import pytest

from harness.binding.config import Config
from harness.binding.entry import entry_from
from harness.binding.rehearsal import rehearse
from harness.binding.stage import builtin_player
from harness.roles import ROLES

CODE = """
    import os, sys
    print("noise on import")

    def mae(pred, true):
        print("noise on a call")
        return 1234.5

    def mse(y_true, y_pred):
        return (y_true - y_pred) ** 2

    def rmse(y_true, y_pred):
        while True:
            pass

    def sse(y_true, y_pred):
        os._exit(0)

    def r2(y_true, y_pred):
        sys.exit(0)
"""


def test_it_shows_the_call_and_the_answer_and_judges_no_value(project, command):
    project(
        {"mine.py": CODE, "harness.yaml": "bind: {mae: {call: mine:mae, args: [y_pred, y_true]}}"}
    )
    status, output = command("check", "--dry-run")
    assert status == 0
    assert "your_mae(y_pred, y_true)" in output
    assert "result -> 1234.5" in output
    assert "noise" not in output


def test_it_outlives_code_that_hangs_or_exits(project, command):
    bound = ", ".join(f"{role}: mine:{role}" for role in ("mse", "rmse", "sse", "r2", "mae"))
    project({"mine.py": CODE, "harness.yaml": f"bind: {{{bound}}}"})
    status, output = command("check", "--dry-run", "--timeout", "2")
    assert status == 1
    for problem in ("shape (12,), where () is", "within 2 s", "exited the", "raised SystemExit"):
        assert problem in output
    assert "1 of 5 calls" in output


@pytest.mark.parametrize("source", ["import os; os.abort()", "input()", "while True: pass"])
def test_a_failed_import_is_a_usage_error(project, command, source):
    project({"mine.py": source, "harness.yaml": "bind: {mae: mine:mae}"})
    status, output = command("check", "--dry-run", "--timeout", "1")
    assert status == 2
    assert "cannot import mine" in output


@pytest.mark.parametrize("options", [["--json", "out.json"], ["--subject", "inhouse"]])
def test_it_refuses_options_that_it_would_ignore(project, command, options):
    project({"mine.py": CODE, "harness.yaml": "bind: {mae: mine:mae}"})
    assert command("check", "--dry-run", *options)[0] == 2


@pytest.mark.parametrize("role", ROLES)
def test_every_role_can_be_rehearsed(project, role):
    entry = entry_from({"call": builtin_player("inhouse", role).label}, ROLES[role])
    rehearsal = rehearse(role, entry, Config())
    assert rehearsal.is_right, rehearsal.problem
