import os
import signal
from pathlib import Path
from subprocess import CompletedProcess

import pytest

from harness.cli import main
from tests.runner.projects import Project


@pytest.fixture(scope="session")
def data_folder():
    """The real data sets that the project may not ship."""
    if not os.environ.get("HARNESS_DATA"):
        pytest.skip("set HARNESS_DATA to the folder of real data sets")
    return Path(os.environ["HARNESS_DATA"]).resolve()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def harness_here(project, monkeypatch, capsys):
    """Runs the command in this process, where it starts sooner and its limits can be patched."""

    def run(*arguments):
        on_sigterm = signal.getsignal(signal.SIGTERM)
        try:
            status = main(list(arguments))
        except SystemExit as stop:
            status = stop.code
        finally:
            signal.signal(signal.SIGTERM, on_sigterm)
        return CompletedProcess(arguments, status, *capsys.readouterr())

    monkeypatch.chdir(project.folder)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    return run
