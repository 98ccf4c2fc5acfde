import importlib
import statistics
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

import harness
from harness.binding.config import read_config
from harness.binding.loading import load_call, load_player
from harness.binding.modules import import_source
from harness.errors import FileMistakes, Place
from harness.roles import ROLES

MAE = "def mae(y_true, y_pred):\n    return 'mine'\n"


def player_of(call):
    Path("harness.yaml").write_text(f"bind:\n  mae: {call}\n")
    config = read_config(Path("harness.yaml"))
    return load_player(ROLES["mae"], config.bind["mae"], config.folder)


def test_a_file_loads_by_path_with_its_siblings_and_so_does_its_source(project):
    project({"week 1/my-code.py": "from sibling_of_it import mae", "week 1/sibling_of_it.py": MAE})
    before = list(sys.path)
    player = player_of("week 1/my-code.py:mae")
    assert player.call(0, 0) == "mine"

    sys.path[:] = before
    del sys.modules["sibling_of_it"]
    exec(player.source, names := {})
    assert names["mae"](0, 0) == "mine"


@pytest.mark.parametrize(
    ("file", "call"),
    [
        ("statistics.py", "statistics:mae"),
        ("harness.py", "harness:mae"),
        ("harness/metrics.py", "harness.metrics:mae"),
        ("statistics/metrics.py", "statistics.metrics:mae"),
    ],
)
def test_a_module_may_share_its_name_with_ours_or_pythons(project, file, call):
    project({file: MAE} | ({str(Path(file).with_name("__init__.py")): ""} if "/" in file else {}))
    first = player_of(call)
    assert first.call(0, 0) == "mine"
    assert player_of(call).call is first.call
    assert sys.modules["harness"] is harness
    assert sys.modules["statistics"] is statistics


def test_a_module_may_import_its_own_harness(project):
    project({"harness.py": MAE, "scores.py": "from harness import mae"})
    assert player_of("scores:mae").call(0, 0) == "mine"
    assert sys.modules["harness"] is harness


def test_the_users_files_do_not_displace_what_is_imported_later(project, monkeypatch):
    project({"scores.py": MAE, "colorsys.py": MAE})
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    assert player_of("scores:mae").call(0, 0) == player_of("colorsys:mae").call(0, 0) == "mine"
    assert hasattr(importlib.import_module("colorsys"), "rgb_to_hsv")


@pytest.mark.parametrize(
    ("source", "call", "message"),
    [
        (MAE, "scores:mea", "Did you mean 'mae'?"),
        (MAE, "score:mae", "No module named 'score'"),
        (MAE, "absent.py:mae", "No such file"),
        (MAE, "scores.mae", "such as scores:mae"),
        (MAE, "my scores:mae", "module:name"),
        ("mae = 3", "scores:mae", "not a function"),
        ("x = 1\n1 / 0", "scores:mae", "division by zero (scores.py:2)"),
        ("def mae(:", "scores:mae", "SyntaxError"),
        ("raise SystemExit(0)", "scores:mae", "SystemExit"),
    ],
)
def test_what_cannot_be_loaded_is_a_located_mistake(project, source, call, message):
    project({"scores.py": source})
    with pytest.raises(FileMistakes) as caught:
        player_of(call)
    assert str(caught.value).startswith("harness.yaml:2:8: ")
    assert message in str(caught.value)


@pytest.mark.parametrize("call", ["acme.scores:mae", "src/acme/scores.py:mae"])
def test_a_package_under_src_need_not_be_installed(tmp_path, monkeypatch, call):
    (package := tmp_path / "src" / "acme").mkdir(parents=True)
    (package / "__init__.py").write_text("")
    (package / "base.py").write_text("ANSWER = 7")
    (package / "scores.py").write_text("from .base import ANSWER\nmae = lambda a, b: ANSWER")
    monkeypatch.setattr(sys, "path", list(sys.path))
    with patch.dict(sys.modules):
        assert load_call(call, tmp_path, Place("harness.yaml"))(0, 0) == 7
    pasted = import_source(call, "mae", tmp_path) + "\nassert mae(0, 0) == 7"
    subprocess.run([sys.executable, "-c", pasted], cwd=tmp_path, check=True)
