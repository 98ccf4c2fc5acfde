import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness.errors import UsageError
from harness.report.files import FORMATS, clear_reports, write_reports
from tests.report.runs import FAILING, PASSING

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


def test_every_format_is_written_into_new_folders_and_cleared_again(tmp_path):
    folder = tmp_path / "new" / "folder"
    paths = {name: folder / name for name in FORMATS}
    write_reports(FAILING, paths)
    assert sorted(folder.iterdir()) == sorted(paths.values())
    assert all("r2_agrees" in path.read_text(encoding="utf-8") for path in paths.values())
    clear_reports(paths)
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("bad", ["folder", "file/report.json"])
def test_a_bad_path_is_refused_and_spares_the_other_reports(tmp_path, bad):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    paths = {"json": tmp_path / bad, "junit": tmp_path / "junit.xml"}
    with pytest.raises(UsageError, match="cannot write the json report to"):
        write_reports(PASSING, paths)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "folder", "junit.xml"]
    with pytest.raises(UsageError, match="cannot write the json report to"):
        clear_reports(paths)
    assert not paths["junit"].exists()


def test_two_reports_cannot_share_a_file(tmp_path):
    with pytest.raises(UsageError, match="the json report goes there too"):
        clear_reports({"json": tmp_path / "report", "html": tmp_path / "report"})


def test_a_write_that_is_cut_short_leaves_nothing(tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_text(content[:50].decode())
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(KeyboardInterrupt):
        write_reports(PASSING, {"json": tmp_path / "report.json"})
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_a_link_stays_a_link(tmp_path):
    link, target = tmp_path / "link", tmp_path / "target"
    target.write_text("stale")
    link.symlink_to(target)
    clear_reports({"json": link})
    assert not target.exists()
    write_reports(PASSING, {"json": link})
    assert link.is_symlink()
    assert json.loads(target.read_text())["outcome"] == "passed"


@posix_only
def test_a_named_pipe_is_written_to_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        clear_reports({"markdown": pipe})
        write_reports(PASSING, {"markdown": pipe})
        assert reader.read().startswith("# Check of mylib")
    assert pipe.is_fifo()


@posix_only
def test_redirected_standard_output_keeps_what_it_held(tmp_path):
    code = """
from pathlib import Path
from harness.report.files import clear_reports, write_reports
from harness.result import Run
print("before", flush=True)
clear_reports({"markdown": Path("/dev/fd/1")})
write_reports(Run(subject="mylib", seed=0), {"markdown": Path("/dev/fd/1")})"""
    log = tmp_path / "log"
    with log.open("w") as output:
        subprocess.run([sys.executable, "-c", code], stdout=output, check=True)
    assert log.read_text().startswith("before\n# Check of mylib")
