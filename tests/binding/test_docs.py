"""Follows the tutorial, and runs the other pages' examples."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.binding.config import read_config
from harness.binding.conversions import CONVERSIONS
from harness.binding.long_form import LONG_FORM

DOCS = Path(__file__).parents[2] / "docs"


def blocks_of(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def apply_diff(diff):
    heading, *lines = diff.splitlines(keepends=True)
    file = Path(heading.removeprefix("--- ").strip())
    old, new = ("".join(line[1:] for line in lines if line[0] == sign) for sign in "-+")
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new) if old else text + new, "utf-8")


@pytest.mark.slow
def test_the_tutorial_goes_as_written(project, command):
    shutil.copytree(DOCS / "example", Path.cwd(), dirs_exist_ok=True)
    statuses = []
    for language, block in blocks_of("tutorial.md"):
        if language == "diff":
            apply_diff(block)
        elif language == "yaml":
            assert set(block.splitlines()) <= set(Path("harness.yaml").read_text().splitlines())
        elif language == "console":
            for step in block.split("$ harness ")[1:]:
                arguments, *promised = step.splitlines()
                status, output = command(*shlex.split(arguments))
                statuses.append(status)
                for line in promised:
                    assert line.strip(" .") in " ".join(output.split()), output
    assert statuses == [0, 1, 0, 0, 0]


def test_the_notebook_example_runs(capsys):
    _, example = (block for language, block in blocks_of("python.md") if language == "python")
    exec(example, {})
    assert "from 'sales'" in capsys.readouterr().out


def test_opting_in_runs_the_bundled_specs_under_pytest(project):
    (_, opt_in), *_ = blocks_of("python.md")
    shutil.copy(DOCS / "example/scores.py", Path.cwd())
    project({"conftest.py": opt_in, "harness.yaml": "bind: {rmse: scores:rmse}"})
    arguments = [sys.executable, "-m", "pytest", "-k", "rmse_agrees"]
    run = subprocess.run(arguments, capture_output=True, text=True)
    assert run.returncode == 1
    assert "a square root is missing" in run.stdout


@pytest.mark.parametrize("page", ["bindings.md", "extending.md"])
def test_the_configs_shown_are_valid(project, page):
    Path("my_specs").mkdir()
    configs = [b for language, b in blocks_of(page) if language == "yaml" and "claim:" not in b]
    assert configs
    for config in configs:
        project({"harness.yaml": config})
        read_config(Path("harness.yaml"))


def test_the_reference_names_every_key_and_conversion():
    page = (DOCS / "bindings.md").read_text("utf-8")
    assert [n for n in (*LONG_FORM, *CONVERSIONS) if f"`{n}" not in page] == []
