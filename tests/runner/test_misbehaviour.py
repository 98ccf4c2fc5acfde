import os
import re
import signal
import time
from pathlib import Path

import pytest

from harness.runner import pool, process
from tests.runner.projects import PRICES, Project, claim_that

UNRULY = Path(__file__).with_name("unruly.py").read_text(encoding="utf-8")

# The function, the role that it plays, the verdict, and what the message must say.
FAULTS = [
    ("raises", "mse", "error", r"raised ValueError: not today \(unruly.py:\d+\)"),
    ("raises_interrupt", "smape", "error", "raised KeyboardInterrupt"),
    ("recurses", "mase", "error", "raised RecursionError"),
    ("returns_none", "rmse", "error", "returned None"),
    ("returns_text", "mape", "error", "returned '0.5'"),
    ("returns_nan", "r2", "fail", r"unruly:returns_nan +nan"),
    ("returns_wrong_shape", "mae", "fail", "shape"),
    ("reads_stdin", "correlation", "error", "raised EOFError"),
    ("exits", "naive", "error", "raised SystemExit: 0"),
    ("exits_hard", "drift", "error", "exit with status 0"),
    ("crashes", "lags", "error", "crashed the interpreter"),
    ("EndlessSplits", "leave_one_out", "error", r"more than \d+ splits"),
]
HARMLESS = {
    "mse": "prints",
    "mae": "plots",
    "rmse": "reseeds",
    "sse": "changes_folder",
    "mape": "drains_stdin",
    "smape": "leaves_threads",
}


def binding(project, more="", **roles):
    lines = "".join(f"  {role}: unruly:{name}\n" for role, name in roles.items())
    return project.write({"unruly.py": UNRULY, "harness.yaml": f"bind:\n{lines}{more}"})


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """One run for all, with no option that changes how the subject is treated."""
    project = Project(tmp_path_factory.mktemp("faulty"))
    binding(project, sse="edits_its_input", **{role: name for name, role, *_ in FAULTS})
    done = project.check("-k", "_agrees or sse_state", "--junit", "report.xml")
    assert done.returncode == 1
    assert (project.folder / "report.xml").exists()
    return {key.partition("/")[2]: result for key, result in project.results().items()}


def test_each_misbehaviour_gets_a_verdict_with_the_role_and_the_input(faulty):
    for name, role, verdict, words in FAULTS:
        result = faulty[f"{role}_agrees"]
        assert (result["verdict"], result["roles"]) == (verdict, [role]), name
        assert f"unruly:{name}" in result["message"]
        assert re.search(words, result["message"]), name
        assert re.search(r"^(y|y_true|X) = \[", result["message"], re.MULTILINE), name
    assert faulty["sse_agrees"]["verdict"] == "pass"
    assert "changes the caller's y_pred" in faulty["sse_state"]["message"]


def test_mischief_that_leaves_the_answer_right_passes_and_is_not_heard(project):
    binding(project, "specs: mine", **HARMLESS)
    project.write({"mine/spread.yaml": claim_that("rmse(y, 0 * y) ** 2 == sse(y, 0 * y) / 10")})
    done = project.check("-k", "_agrees or spread")
    assert (done.returncode, done.stderr) == (0, "")
    assert "all of it" not in done.stdout
    assert len(project.results()) > len(HARMLESS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["exits", "exits_hard"])
def test_exiting_is_no_way_to_refuse_an_input_or_to_pass_a_claim(project, name):
    causal = f"causal:\n  it: {{call: 'unruly:{name}', data: prices.csv, time: day}}"
    binding(project, f"specs: mine\n{causal}", r2=name)
    project.write({"prices.csv": PRICES, "mine/own.yaml": claim_that("r2(y, y) == 1")})
    assert project.check("-k", "r2_degenerate or causal/it or own").returncode == 1
    results = project.results()
    for spec_id in ("metrics/r2_degenerate", "causal/it", "own"):
        assert results[spec_id]["verdict"] == "error"
        assert f"unruly:{name}" in results[spec_id]["claim"] + results[spec_id]["message"]


@pytest.mark.slow
def test_a_hanging_role_is_waited_for_twice_and_the_others_still_run(
    project, harness_here, monkeypatch
):
    monkeypatch.setattr(pool, "CALL_SECONDS", 2.0)
    binding(project, r2="hangs", mae="hangs_in_c", mse="prints")
    selection = "/r2_ or /mae_ or /mse_agrees"
    assert harness_here("check", "-k", selection, "--json", "report.json").returncode == 1
    results = project.results()
    assert results["metrics/mse_agrees"]["verdict"] == "pass"
    for role in ("r2", "mae"):
        own = [result for key, result in results.items() if f"/{role}_" in key]
        assert {result["verdict"] for result in own} == {"error"}
        assert sum("Not run" not in result["message"] for result in own) == 2 < len(own)
        first = results[f"metrics/{role}_agrees"]["message"]
        assert re.match(rf"{role} \(unruly:\w+\) hung: one call timed out after 2 s", first)
        assert "y_true = [" in first


@pytest.mark.slow
def test_a_role_that_hangs_on_some_inputs_only_still_gets_its_other_verdicts(project):
    binding(project, "specs: mine", mse="mse_that_hangs_on_thirteen_rows")
    rows = {"a": 5, "b": 13, "c": 13, "d": 5}
    project.write(
        {f"mine/{k}.yaml": claim_that(f"mse(range({n}), range({n})) == 0") for k, n in rows.items()}
    )
    assert project.check("mine", "--timeout", "5", "--cases", "1").returncode == 1
    verdicts = [result["verdict"] for result in project.results().values()]
    assert verdicts == ["pass", "error", "error", "pass"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("roles", "guilty"),
    [({"backtest": "never_stops_forecasting"}, "backtest"), ({"naive": "hangs"}, "naive")],
)
def test_a_hang_in_a_call_within_a_call_blames_the_right_one(
    project, harness_here, monkeypatch, roles, guilty
):
    monkeypatch.setattr(pool, "CALL_SECONDS", 2.0)
    binding(project, **roles).write({"own.yaml": claim_that("len(backtest(naive, y, 3, 1)) == 7")})
    assert harness_here("check", "own.yaml", "--json", "report.json").returncode == 1
    assert re.match(rf"{guilty} \(unruly:\w+\) hung", project.results()["own"]["message"])


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import no_such_module", "No module named 'no_such_module'"),
        pytest.param("import sys; sys.exit(0)", "SystemExit", marks=pytest.mark.slow),
        pytest.param("import os; os._exit(0)", "exit with status 0", marks=pytest.mark.slow),
        pytest.param("while True: pass", "hung", marks=pytest.mark.slow),
    ],
)
def test_a_failed_import_is_no_failed_claim(project, harness_here, monkeypatch, source, words):
    if words == "hung":
        monkeypatch.setattr(process, "IMPORT_SECONDS", 6.0)
    project.write({"mine.py": source, "harness.yaml": "bind: {r2: 'mine:r2'}"})
    done = harness_here("check", "--json", "report.json")
    assert done.returncode == 2
    assert "cannot import mine:r2" in done.stderr
    assert words in done.stderr
    assert (project.report()["outcome"], project.results()) == ("stopped", {})


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid):
    """A zombie has ended; it only waits for its new parent to notice."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="it looks for processes in /proc")
@pytest.mark.parametrize(
    "name", ["SIGINT", *(pytest.param(n, marks=pytest.mark.slow) for n in ("SIGTERM", "SIGKILL"))]
)
def test_a_signal_leaves_no_process_and_no_stale_report(project, tmp_path_factory, name):
    binding(project, mse="prints", r2="hangs_with_a_child").write({"report.json": "stale"})
    scratch, noted = tmp_path_factory.mktemp("scratch"), project.folder / "processes"
    arguments = ("check", "-k", "mse_agrees or r2_agrees", "--json", "report.json")
    # A program that is started with Ctrl-C ignored, as in a background job, keeps ignoring it.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with project.start("harness", *arguments, TMPDIR=str(scratch)) as command:
        signal.signal(signal.SIGINT, before)
        wait_until(noted.exists)
        pids = noted.read_text().split()
        assert all(map(is_running, pids))
        os.kill(command.pid, getattr(signal, name))
        _, errors = command.communicate()
    wait_until(lambda: not any(map(is_running, pids)))
    if name == "SIGKILL":
        assert not (project.folder / "report.json").exists()
        return
    assert (command.returncode, errors, list(scratch.iterdir())) == (130, "", [])
    assert project.report()["outcome"] == "interrupted"
    assert [result["verdict"] for result in project.results().values()] == ["pass"]
