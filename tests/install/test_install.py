"""The project as a user gets it: in a new environment, away from the checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.runner.projects import CHECKOUT, RIGHT_AND_WRONG

pytestmark = pytest.mark.install


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def wheel(folder):
    """uv builds it from the source archive, so that is tried too."""
    uv("build", "--python", sys.executable, "--out-dir", folder / "dist", CHECKOUT)
    return next(folder.glob("dist/*.whl"))


def git_url(folder):
    """It holds what has been committed."""
    return f"git+{CHECKOUT.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def programs(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", request.param(folder))
    return folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")


def run(programs, project, program, *arguments):
    command = [shutil.which(program, path=programs), *arguments]
    return subprocess.run(command, cwd=project.folder, capture_output=True, text=True)


def test_every_bundled_spec_passes_in_an_empty_folder(programs, project, harness_here):
    reports = ("--html", "report.html", "--json", "report.json")
    done = run(programs, project, "harness", "check", "-n", "auto", *reports)
    assert done.returncode == 0, done.stdout + done.stderr
    assert sorted(path.name for path in project.folder.iterdir()) == ["report.html", "report.json"]
    assert "metrics/r2_agrees" in (project.folder / "report.html").read_text(encoding="utf-8")
    assert list(project.results()) == [
        x.split()[0] for x in harness_here("list").stdout.splitlines()
    ]
    assert str(CHECKOUT) not in json.dumps(project.report())


def test_a_wrong_r2_fails_the_command_and_pytest(programs, project):
    project.write(
        {"mine.py": RIGHT_AND_WRONG, "harness.yaml": "bind: {r2: 'mine:squared_correlation'}"}
    )
    for command in (["harness", "check"], ["pytest", "-p", "harness.plugin", "-k", "r2_agrees"]):
        done = run(programs, project, *command)
        assert done.returncode == 1, done.stdout + done.stderr
        assert "FAIL metrics/r2_agrees" in done.stdout


def test_it_registers_no_pytest_plugin(programs, project):
    own = "import harness\n\ndef test_theirs():\n    assert harness.THEIRS\n"
    project.write({"harness.py": "THEIRS = True", "harness.yaml": "[", "test_theirs.py": own})
    done = run(programs, project, "pytest")
    assert done.returncode == 0, done.stdout
    assert "harness" not in done.stdout.partition("plugins:")[2].splitlines()[0]
