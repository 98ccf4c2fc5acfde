from textwrap import dedent

import pytest

from harness.inhouse import ROLES

from .running import result_of


@pytest.fixture
def run(tmp_path):
    """The result of a spec, given all of its text but the `claim:` line."""

    def run(text, bind=ROLES, **options):
        path = tmp_path / "spec.yaml"
        path.write_text(f"claim: Something holds.\n{dedent(text)}", encoding="utf-8")
        return result_of(path, bind, **options)

    return run
