import re

import pytest

import harness
from harness.cli import main
from harness.inhouse import ROLES
from harness.spec.schema import SPEC_SCHEMA

from . import reference
from .running import DOCS

GUIDE = (DOCS / "specs.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)


def test_the_reference_is_up_to_date():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page(), f"run {reference.COMMAND}"


def test_the_guide_has_an_example_of_every_key_but_draws():
    used = set(re.findall(r"^(\w+):", "".join(EXAMPLES), re.MULTILINE))
    assert set(SPEC_SCHEMA["properties"]) - used == {"draws"}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example[7:40])
def test_each_example_passes(example, tmp_path):
    path = tmp_path / "example.yaml"
    path.write_text(example, encoding="utf-8")
    assert {result.verdict for result in harness.check(ROLES, specs=path).results} == {"pass"}


def test_the_first_spec_passes_and_then_fails_as_the_guide_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / re.search(r"Save this as `(.+?)`", GUIDE)[1]
    path.parent.mkdir()
    path.write_text(EXAMPLES[0], encoding="utf-8")
    validate, check = (line.split() for line in re.findall(r"^harness (.+)", GUIDE, re.MULTILINE))
    assert (main(validate), main(check)) == (0, 0)

    path.write_text(EXAMPLES[0].replace("<=", ">="), encoding="utf-8")
    assert main(check) == 1
    assert "This is false: mae(data.y_true, data.y_pred) >= largest" in capsys.readouterr().out
