import signal
import sys
from textwrap import dedent

import pytest

from harness.cli import main


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files into an empty working folder. What is imported from it is then forgotten."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(dedent(text), encoding="utf-8")

    yield write
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(getattr(module, "__dict__", {}).get("__file__")):
            del sys.modules[name]


@pytest.fixture
def command(capfd):
    """Runs `harness`, and gives its exit status and all that it printed."""
    handler = signal.getsignal(signal.SIGTERM)

    def run(*arguments):
        status = main(arguments)
        return status, "".join(capfd.readouterr())

    yield run
    signal.signal(signal.SIGTERM, handler)
