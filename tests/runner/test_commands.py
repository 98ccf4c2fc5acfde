import json
import subprocess
import sys

import jsonschema
import pytest

from tests.runner.projects import RIGHT_AND_WRONG, claim_that

FIXED_KEYS = {"id", "kind", "roles", "verdict", "cases", "seconds", "message"}


@pytest.fixture
def bound(project):
    config = "bind: {mse: 'mine:mse', r2: 'mine:squared_correlation'}\nspecs: [own]\n"
    spec = claim_that("mse(y, y + 2) == 4")
    return project.write({"mine.py": RIGHT_AND_WRONG, "harness.yaml": config, "own/a.yaml": spec})


def ids(done):
    assert done.returncode == 0, done.stderr
    return [line.split()[0] for line in done.stdout.splitlines()]


def test_every_fixed_option_works_and_the_folder_gets_only_the_reports(project, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    done = project.check(
        *("-k", "/r2_agrees", "--kind", "agreement", "--seed", "random", "--cases", "7"),
        *("-n", "1", "--data", data, "--timeout", "60", "--subject", "inhouse"),
        *("--junit", "report.xml", "--html", "report.html"),
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Checking inhouse")
    assert f"seed {project.report()['seed']}" in done.stdout
    [result] = project.results().values()
    assert result.keys() >= FIXED_KEYS
    assert (result["id"], result["kind"], result["roles"]) == (
        "metrics/r2_agrees",
        "agreement",
        ["r2"],
    )
    assert (result["verdict"], result["cases"]) == ("pass", 7)
    jsonschema.validate(
        project.report(), json.loads(project.run("harness", "schema", "report").stdout)
    )
    left = sorted(path.name for path in project.folder.iterdir())
    assert left == ["report.html", "report.json", "report.xml"]


def test_a_wrong_function_exits_1_and_a_new_file_runs_with_no_other_change(bound):
    bound.write({"own/deeper/new.yml": claim_that("mse(y, y + 2) == 5")})
    done = bound.check("--kind", "property", "-k", "deeper")
    assert done.returncode == 1
    assert done.stdout.startswith("Checking mine, as bound in harness.yaml")
    assert "own/deeper/new.yml:4" in done.stdout
    assert bound.results()["deeper/new"]["verdict"] == "fail"
    assert not (bound.folder / ".hypothesis").exists()


@pytest.mark.parametrize("library", ["scikit-learn", "statsmodels"])
def test_the_first_line_says_that_a_library_is_not_at_its_defaults(harness_here, library):
    first = harness_here("check", "--subject", library, "-k", "no_such").stdout.splitlines()[0]
    assert library in first
    assert "remedied" in first


def test_only_the_specs_of_bound_roles_are_chosen(bound, harness_here):
    listed = ids(harness_here("list"))
    assert {"a", "metrics/r2_agrees", "metrics/mse_forms"} <= set(listed)
    assert "metrics/mae_agrees" not in listed
    assert "metrics/mae_agrees" in ids(harness_here("list", "--subject", "inhouse"))


def test_the_inhouse_code_never_stands_in_for_an_unbound_role(bound, harness_here):
    bound.write({"other.yaml": claim_that("mae(y, y) == 0")})
    assert harness_here("check", "other.yaml", "--json", "report.json").returncode == 2
    assert bound.results()["other"]["verdict"] == "skipped"


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        ("a", ["a"]),
        ("R2_AGREES", ["metrics/r2_agrees"]),
        ("(/r2_f or /mse_f) and not r2 and forms", ["metrics/mse_forms"]),
    ],
)
def test_k_selects_by_id(bound, harness_here, keywords, expected):
    assert ids(harness_here("list", "-k", keywords)) == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-k no_such", "nothing ran"),
        ("-k (", "join parts of ids"),
        ("-k a --shard 2/2", "too many"),
        ("missing.yaml", "no such file"),
        ("mine.py", "mine.py:"),
        ("--config missing.yaml", "no such file"),
        ("--config own/a.yaml", "own/a.yaml:1:1: unknown key"),
        ("--data missing", "no such folder"),
        ("--html own/a.yaml", "looks like an input"),
        ("--cases 0", "whole number from 1"),
        ("--seed -1", "or random"),
        ("--timeout nan", "seconds above 0"),
        ("--timeout soon", "seconds above 0"),
        ("--shard 3/2", "from 1 to 2"),
        ("--kind odd", "invalid choice"),
        ("--no-such", "unrecognized"),
    ],
)
def test_a_wrong_option_exits_2_and_leaves_no_stale_report(bound, harness_here, arguments, words):
    bound.write({"report.json": '{"exit_code": 0}'})
    done = harness_here("check", *arguments.split(), "--json", "report.json")
    assert done.returncode == 2
    assert words in done.stderr
    assert not (bound.folder / "report.json").exists() or bound.report()["exit_code"] == 2
    assert (bound.folder / "own/a.yaml").exists()


@pytest.mark.parametrize("command", ["check", "validate", "list"])
@pytest.mark.parametrize(
    ("file", "text", "start"),
    [
        ("own/a.yaml", claim_that("msee(y, y) == 0"), "own/a.yaml:5:5: unknown name 'msee'"),
        ("harness.yaml", "bind:\n  r_2: mine:r2", "harness.yaml:2:3: unknown role 'r_2'"),
        ("harness.yaml", "waive:\n  r2_form: Why.", "harness.yaml:2:3: no spec has the id"),
    ],
)
def test_a_mistake_in_a_file_exits_2_with_its_place(
    bound, harness_here, command, file, text, start
):
    bound.write({file: text})
    done = harness_here(command)
    assert done.returncode == 2
    assert done.stderr.startswith(start)


def test_a_config_that_checks_nothing_is_no_pass(project, harness_here):
    project.write({"harness.yaml": "bind:\n"})
    assert harness_here("check").returncode == 2


def test_a_mistake_found_while_running_exits_2_even_if_waived(bound, harness_here):
    config = "bind: {mse: 'mine:mse'}\nspecs: own\nwaive: {'*': No.}"
    bound.write({"own/b.yaml": claim_that("mse(y, y) == y[10]"), "harness.yaml": config})
    done = harness_here("check", "own", "--json", "report.json")
    assert done.returncode == 2
    assert done.stderr.startswith("own/b.yaml:5:18: ")
    assert [result["verdict"] for result in bound.results().values()] == ["pass", "error"]


def test_a_waived_failure_passes_the_gate(bound, harness_here):
    bound.write({"harness.yaml": "bind: {r2: 'mine:squared_correlation'}\nwaive: {'*/r2_*': So.}"})
    assert harness_here("check", "-k", "r2_agrees", "--json", "report.json").returncode == 0
    assert bound.results()["metrics/r2_agrees"]["verdict"] == "waived"


def test_help_list_and_validate_import_nothing_heavy_and_none_of_the_users_code(bound):
    program = """
import contextlib, sys
from harness.cli import main
with contextlib.suppress(SystemExit):
    main(["--help"])
assert "numpy" not in sys.modules
assert main(["list"]) == main(["validate"]) == main(["schema"]) == 0
heavy = "hypothesis scipy pandas sklearn statsmodels matplotlib duckdb pytest mine".split()
assert not set(heavy) & set(sys.modules), set(heavy) & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=bound.folder, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_workers_selection_and_shards_change_no_result(bound):
    def results(*arguments):
        bound.check("--cases", "600", *arguments)
        kept = ("verdict", "cases", "message")
        return {key: [result[k] for k in kept] for key, result in bound.results().items()}

    bound.write({"own/rare.yaml": claim_that("mse(y, 0 * y) < 3")})
    selection = ("-k", "/r2_agrees or /mse_agrees or rare or r2_falls_with_noise")
    whole = results(*selection)
    assert whole["metrics/mse_agrees"][:2] == ["pass", 600]
    assert whole["metrics/r2_agrees"][0] == whole["rare"][0] == "fail"
    assert results(*selection, "-n", "3") == whole
    first, second = (results(*selection, "--shard", f"{n}/2") for n in (1, 2))
    assert first | second == whole
    assert not first.keys() & second.keys()
    assert results("own", "-k", "rare", "--seed", "1")["rare"] != whole["rare"]
