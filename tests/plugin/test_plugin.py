import re
import socket
import xml.etree.ElementTree as ET
from collections import Counter

import pytest

from tests.runner.projects import CHECKOUT, PRICES, RIGHT_AND_WRONG, Project, claim_that

CONFIG = """
    bind: {mse: 'mine:mse', r2: 'mine:squared_correlation'}
    specs: [own]
    causal:
      total: {call: 'mine:running_total', data: prices.csv, time: day}
      centred: {call: 'mine:centred', data: prices.csv, time: day}
    waive: {metrics/r2_agrees: It is known.}
    """
OUTCOMES = {"pass": None, "fail": "failure", "waived": "skipped", "skipped": "skipped"}


@pytest.fixture
def user(project):
    return project.write(
        {
            "harness.yaml": CONFIG,
            "mine.py": RIGHT_AND_WRONG,
            "prices.csv": PRICES,
            "own/own_true.yaml": claim_that("mse(y, y + 2) == 4"),
            "own/own_false.yml": "# A comment.\n" + claim_that("mse(y, y + 2) == 5"),
            "own/own_unbound.yaml": claim_that("mae(y, y) == 0"),
            "docker-compose.yaml": "services: [",
            "tests/test_mine.py": "def test_mine():\n    assert True\n",
        }
    )


def pytest_in(project, *arguments):
    return project.run("pytest", "-p", "harness.plugin", *arguments)


def collected(project, *arguments):
    done = pytest_in(project, "--collect-only", "-q", *arguments)
    assert done.returncode == 0, done.stdout
    return [line.partition("::")[2] for line in done.stdout.splitlines() if "::" in line]


def reported(file):
    """For each test, its verdict and cases, how it ended, and its message."""
    tests = {}
    for case in ET.parse(file).iter("testcase"):
        said = {p.get("name"): p.get("value") for p in case.iter("property")}
        end = next((child for child in case if child.tag != "properties"), ET.Element(None))
        tests[case.get("name")] = (said.get("verdict"), said.get("cases"), end.tag, end.text)
    return tests


@pytest.mark.parametrize("ini", ["", pytest.param("testpaths = tests", marks=pytest.mark.slow)])
def test_a_bare_run_collects_each_spec_once(user, harness_here, ini):
    user.write({"pytest.ini": f"[pytest]\n{ini}"})
    listed = [line.split()[0] for line in harness_here("list").stdout.splitlines()]
    assert {"own_true", "causal/total", "metrics/r2_agrees"} <= set(listed)
    assert Counter(collected(user)) == Counter([*listed, "test_mine"])


@pytest.mark.slow
def test_named_items_and_files_are_collected(user):
    user.write({"loose.yaml": claim_that("mse(y, y) == 0")})
    named = ("harness.yaml::causal/total", "harness.yaml::metrics/r2_state", "own/own_true.yaml")
    assert collected(user, *named, "loose.yaml") == [
        *("causal/total", "metrics/r2_state", "own_true", "loose")
    ]
    assert collected(user, ".", "-m", "causal and not property", "-k", "causal/") == [
        *("causal/centred", "causal/total")
    ]


def test_pytest_gives_the_commands_verdicts_with_the_true_file_and_line(user):
    selection = ("-k", "own_ or causal/ or /r2_agrees")
    done = pytest_in(user, *selection, "--junitxml=report.xml", "-o", "junit_family=xunit1")
    assert done.returncode == user.check(*selection).returncode == 1
    assert "harness: checking mine, as bound in harness.yaml" in done.stdout
    tests, results = reported(user.folder / "report.xml"), user.results()
    assert {key: test[:3] for key, test in tests.items()} == {
        key: (r["verdict"], str(r["cases"]), OUTCOMES[r["verdict"]]) for key, r in results.items()
    }
    assert {r["verdict"] for r in results.values()} == OUTCOMES.keys()
    case = ET.parse(user.folder / "report.xml").find(".//testcase[@name='own_false']")
    assert (case.get("file"), int(case.get("line")) + 1) == ("own/own_false.yml", 5)
    assert "This is false: mse(y, y + 2) == 5" in tests["own_false"][3]
    assert sorted(collected(user, "--lf")) == ["causal/centred", "own_false"]
    assert not (user.folder / ".hypothesis").exists()


@pytest.mark.slow
def test_a_subject_that_exits_fails_its_test_and_the_others_run(user):
    leaving = "\n    def mse(y_true, y_pred):\n        __import__('os')._exit(0)"
    user.write({"mine.py": RIGHT_AND_WRONG + leaving})
    done = pytest_in(user, "own/own_true.yaml", "tests")
    assert done.returncode == 1
    assert "mse (mine:mse) made the interpreter exit with status 0" in done.stdout
    assert "1 failed, 1 passed" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({"own/own_true.yaml": claim_that("msee(y, y)")}, 2, "own_true.yaml:5:5: unknown name"),
        ({"own/own_true.yml": claim_that("mse(y, y) == 0")}, 2, "is also that of"),
        ({"harness.yaml": "bind: 3"}, 4, "harness.yaml:1:7: 'bind' must be"),
        ({"mine.py": "import no_such"}, 1, "cannot import mine:mse"),
    ],
)
def test_a_mistake_is_shown_with_its_place_and_no_traceback(user, files, status, words):
    done = pytest_in(user.write(files), "own")
    assert done.returncode == status
    assert words in done.stdout + done.stderr
    assert "loader.py" not in done.stdout + done.stderr


@pytest.fixture
def server(user):
    """xdist's socket server, on this machine's loopback only."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with user.start("execnet.script.socketserver", address, PYTHONUNBUFFERED="1") as process:
        try:
            assert any("Entering Accept loop" in line for line in process.stdout)
            yield address
        finally:
            process.kill()


@pytest.mark.slow
def test_a_long_spec_is_split_among_local_and_socket_workers_with_the_same_results(user, server):
    def run(*workers):
        options = ("-v", "--harness-cases=1100", "--junitxml=report.xml")
        done = pytest_in(user, "-k", "own_false or /mse_agrees", *options, *workers)
        assert done.returncode == 1, done.stdout
        tests = reported(user.folder / "report.xml")
        # xdist puts the worker's name above a failure's message.
        same = {k: (*t[:3], re.sub(r"^\[gw.*\n", "", t[3] or "")) for k, t in tests.items()}
        return same, set(re.findall(r"\[(gw\d)\] .* (?:PASSED|FAILED)", done.stdout))

    alone, _ = run()
    assert sum(int(test[1]) for key, test in alone.items() if "mse_agrees[" in key) == 1100
    assert len(alone) == 6
    remote = f"socket={server}//chdir={user.folder}"
    results, used = run("--dist=load", "--tx", "popen", "--tx", remote)
    assert results == alone
    assert used == {"gw0", "gw1"}


@pytest.mark.slow
def test_every_xdist_worker_uses_the_same_random_seed(user):
    done = pytest_in(user, "own/own_false.yml", "-n2", "--dist=each", "--harness-seed=random")
    [seed] = re.findall(r"harness: .*\(seed (\d+)\)", done.stdout)
    assert re.findall(r"Again: .* --seed (\d+)", done.stdout)[:2] == [seed, seed]


def test_the_checkout_collects_the_specs_that_the_command_lists(harness_here):
    listed = [line.split()[0] for line in harness_here("list").stdout.splitlines()]
    done = Project(CHECKOUT).run("pytest", "specs", "--collect-only", "-q", "-pno:cacheprovider")
    found = [line.partition("::")[2] for line in done.stdout.splitlines() if "::" in line]
    assert (
        sorted(
            re.sub(r"\[0-\d+\]$", "", name) for name in found if "[" not in name or "[0-" in name
        )
        == listed
    )


def test_a_project_that_has_not_opted_in_is_unaffected(project):
    own_test = """
        import harness

        def test_theirs(pytestconfig):
            assert harness.THEIRS
            assert not [name for name in vars(pytestconfig.option) if "harness" in name]
        """
    files = {"harness.py": "THEIRS = True", "harness.yaml": "[", "specs/a.yaml": "["}
    done = project.write(files | {"test_theirs.py": own_test}).run("pytest", "-q")
    assert done.returncode == 0, done.stdout
    assert re.search(r"^1 passed in", done.stdout, re.MULTILINE)
