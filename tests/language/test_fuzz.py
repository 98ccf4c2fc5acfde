from collections import Counter
from random import Random

import pytest

from tests.language.fuzzing import mangled_spec, outcome, written_spec
from tests.language.specs import GOOD, computing

FINDINGS = {
    "a list as a mark": GOOD + "plot:\n  marks: {a: '[y, nan]'}\n",
    "a function that calls a role, before there are any": computing("y", "one_step_ahead(1, [1])"),
    "a directive within a document": GOOD + "%YAML 3.0\n---\n",
    "an escape that is half a character": computing("\"'\\ud800'\""),
    "an escape past the last character": computing('"\\U99999999"'),
}


@pytest.mark.parametrize("text", FINDINGS.values(), ids=FINDINGS)
def test_what_once_crashed_is_a_located_error(tmp_path, text):
    assert outcome(tmp_path, text) == "refused"


def test_a_mangled_file_is_valid_or_has_a_located_error(tmp_path):
    seen = Counter(outcome(tmp_path, mangled_spec(Random(seed))) for seed in range(300))
    assert seen.keys() == {"valid", "refused"}


def test_a_random_spec_gets_a_verdict_or_a_located_error(tmp_path):
    seen = Counter(outcome(tmp_path, written_spec(Random(seed))) for seed in range(200))
    assert seen.keys() >= {"pass", "fail", "refused"}
