import json

import jsonschema
import pytest
from ruamel.yaml import YAML

from harness.binding.config import Config
from harness.errors import FileMistakes, UsageError
from harness.spec.discovery import BUNDLED, load_specs
from harness.spec.schema import SPEC_SCHEMA
from tests.language.specs import GOOD, computing, load, mistakes, run

# What to replace in the good spec, with what, and the one mistake that must follow.
EDITS = {
    "unknown key": ("always:", "allways:", 6, 1, "Did you mean 'always'?"),
    "repeated key": ("let:", "claim: Again.\nlet:", 4, 1, "also on line 1"),
    "missing claim": ("claim: The error is never negative.\n", "", 1, 1, "needs the key 'claim'"),
    "wrong type": ("let:", "cases: many\nlet:", 4, 8, "must be a whole number, but is text"),
    "quoted number": ("let:", 'cases: "5"\nlet:', 4, 8, "Remove the quotes"),
    "markdown": ("claim", "```yaml\nclaim", 1, 1, "Remove the ``` lines"),
    "no cases": ("let:", "cases: 0\nlet:", 4, 8, "at least 1"),
    "idle key": ("let:", "draws: 100\nlet:", 4, 1, "has no effect"),
    "unknown name": ("mse(", "r_2(", 5, 10, "Did you mean 'r2'?"),
    "unknown option": ("rows=", "row=", 3, 6, "Did you mean 'rows'?"),
    "wrong arguments": ("y, y + 1", "y", 5, 10, "The call is mse(y_true, y_pred)"),
    "unknown field": ("y + 1", "ols(y, y).coefs", 5, 17, "Did you mean 'coef'?"),
    "tab": ("  y:", "\ty:", 3, 1, "Use spaces"),
    "syntax": ("y + 1", "y + * 1", 5, 21, "not an expression"),
    "assignment": (">=", "=", 7, 11, "Write =="),
    "caret": ("y + 1", "y ^ 2", 5, 17, "Write **"),
    "ampersand": ("error >= 1e-9", "(error > 0) & (error < 2)", 7, 5, "Write `and`"),
    "circle": ("y + 1", "error", 5, 3, "depends on itself"),
    "defined twice": ("let:", "let:\n  y: 1", 5, 3, "already defined"),
    "role under given": ("normal(rows=10)", "naive([1, 2], 3)", 3, 6, "belongs under 'let'"),
    "generator under let": ("y + 1", "normal(10)", 5, 17, "belongs under 'given'"),
    "nothing to check": ("always:\n  - error >= 1e-9\n", "", 1, 1, "nothing to check"),
    "no statements": ("\n  - error >= 1e-9", " []", 6, 9, "at least 1 item"),
    "no role": ("error >= 1e-9", "len(y) > 0", 6, 1, "no code could fail it"),
    "tautology": ("error >= 1e-9", "error == error", 7, 5, "with itself"),
    "two claims": ("let:", "typically: error > 0\nlet:", 7, 1, "holds one claim"),
    "two documents": ("let:", "---\nlet:", 4, 1, "one document"),
    "python tag": ("normal(rows=10)", "!!python/name:os.getcwd 1", 3, 6, "is not allowed"),
    "item indented too far": ("1e-9\n", "0\n    - error > 1\n", 8, 5, "line up the dashes"),
    "comment in a block": ("- error", "- >\n    error > 0 # so\n    and error", 7, 5, "comment"),
    "role listed twice": ("let:", "roles: [mse, mse]\nlet:", 4, 14, "listed twice"),
    "all roles": ("let:", "roles: all\nlet:", 4, 8, "only a family"),
    "role in a condition": ("let:", "where: mae(y, y) < 1\nlet:", 4, 8, "not roles"),
    "not UTF-8": ("error >=", "\udce9 >=", 7, 1, "Save the file as UTF-8"),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_mistake_has_its_place_and_its_remedy(tmp_path, edit):
    old, new, line, column, words = edit
    text = GOOD.replace(old, new, 1).encode(errors="surrogateescape")
    [(found_line, found_column, message)] = mistakes(tmp_path, text)
    assert words in message
    assert (found_line, found_column) == (line, column)


@pytest.mark.parametrize("text", ["", "\n", "# only a comment\n"])
def test_an_empty_file_is_refused(tmp_path, text):
    assert mistakes(tmp_path, text) == [(1, 1, "the file is empty.")]


def test_all_of_a_files_mistakes_come_at_once(tmp_path):
    text = """\
        claim: [a list]
        cases: -1
        givn: 1
        given:
          y: normall(10)
          y: 2
        let:
          a: mse(y)
          b: 1 +
        always:
          - a > c
        """
    assert [line for line, _, _ in mistakes(tmp_path, text)] == [1, 2, 3, 5, 6, 8, 9, 11]


def test_the_mistakes_of_all_files_come_at_once(tmp_path):
    for name in ("a.yaml", "b.yml"):
        (tmp_path / name).write_text(GOOD.replace("mse", "msee"))
    with pytest.raises(FileMistakes) as raised:
        load_specs([tmp_path], Config())
    assert [m.place.path[-6:].lstrip("/") for m in raised.value.mistakes] == ["a.yaml", "b.yml"]


def test_a_repeated_id_is_refused(tmp_path):
    for name in ("a.yaml", "a.yml"):
        (tmp_path / name).write_text(GOOD)
    with pytest.raises(FileMistakes, match="the id 'a' is also that of"):
        load_specs([tmp_path], Config())


def test_a_mistake_is_shown_under_its_line_counting_characters(tmp_path):
    with pytest.raises(FileMistakes) as raised:
        load(tmp_path, computing("len('éé') + r_2(y, y)"))
    heading, line, carets = str(raised.value).splitlines()
    assert heading.endswith("spec.yaml:5:22: unknown name 'r_2'. Did you mean 'r2'?")
    assert (line.index("r_2"), carets.strip()) == (carets.index("^"), "^^^")


def test_a_flow_list_that_splits_a_call_is_explained(tmp_path):
    found = mistakes(tmp_path, GOOD.replace("\n  - error >= 1e-9", " [mse(y, y) == 0]"))
    assert "YAML splits [f(a, b)] at the comma" in found[0][2]


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + GOOD, GOOD.replace("\n", "\r\n"), f"---\n{GOOD}...\n", GOOD.replace(" ", "\xa0")],
    ids=["BOM", "CRLF", "markers", "no-break spaces"],
)
def test_ordinary_ways_of_saving_work(tmp_path, saved):
    assert run(tmp_path, saved.encode()).verdict == "pass"


def test_yaml_is_read_as_version_1_2(tmp_path):
    text = "claim: no\ngiven: {on: 1e-9, off: 010}\nalways: mae([on], [0]) * off == 1e-8"
    assert run(tmp_path, text).verdict == "pass"
    assert run(tmp_path, text.replace("1e-8", "8e-9")).verdict == "fail"


def test_a_list_needs_no_quotes_although_yaml_cuts_it_at_each_comma(tmp_path):
    text = GOOD.replace("mse(y, y + 1)", "[mse(y, y + i) for i in range(3)]")
    assert run(tmp_path, text.replace(">= 1e-9", "== [0, 1, 4]")).verdict == "pass"


def test_a_loop_variable_may_share_the_name_that_it_defines(tmp_path):
    assert run(tmp_path, computing("[value * 2 for value in y]")).verdict == "pass"


@pytest.mark.parametrize(
    "expression",
    [
        "__import__('os')",
        "open('x', 'w')",
        "eval('1')",
        "y.tofile('x')",
        "y.__class__",
        "ols(y, y).fields",
        "ols(y, y).predict.__globals__",
        "'{0.real}'.format(y)",
        "f'{y}'",
        "(lambda:1)()",
        "(z:=1)",
        "mse(*[y, y])",
        "mse(**y)",
        "sum(i for i in y)",
        "[i async for i in y]",
        "[1 for y[0] in y]",
        "b'x'",
        "1j",
    ],
)
def test_a_spec_cannot_reach_python(tmp_path, expression):
    assert {line for line, _, _ in mistakes(tmp_path, computing(f"0 + {expression}"))} == {5}


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("y[10]", "out of bounds"),
        ("y[0.5]", "whole number"),
        ("y + columns(y)", "do not match"),
        ("y @ [1, 2]", "do not fit @"),
        ("1 if y > 0 else 2", "write where("),
        ("y + 'a'", "this is text"),
        ("mean(y[:0])", "empty"),
        ("kfold(10)[0, 1]", "one position"),
    ],
)
def test_a_mistake_that_shows_only_on_data_has_its_place_too(tmp_path, expression, words):
    with pytest.raises(UsageError, match=r"spec\.yaml:5:10: ") as raised:
        run(tmp_path, computing(expression))
    assert words in str(raised.value)


def test_an_editors_validator_accepts_the_bundled_specs_and_refuses_a_typo():
    validator = jsonschema.Draft202012Validator(json.loads(json.dumps(SPEC_SCHEMA)))
    validator.check_schema(SPEC_SCHEMA)
    for file in BUNDLED.rglob("*.yaml"):
        validator.validate(YAML(typ="safe").load(file))
    assert not validator.is_valid(YAML(typ="safe").load(GOOD.replace("let", "lett")))
