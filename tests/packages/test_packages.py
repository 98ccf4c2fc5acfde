"""Binds packages from PyPI with YAML alone. Each failure must have a known cause."""

import json
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from harness.binding.config import read_config
from tests.packages.findings import FINDINGS

pytestmark = [pytest.mark.packages, pytest.mark.filterwarnings("ignore")]

CONFIGS = sorted(Path(__file__).parent.glob("*.yaml"))
# sktime takes milliseconds to forecast, which adds up to minutes in the statistical specs.
SELECTIONS = {"sktime": ["--kind", "agreement"]}


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_a_package_fails_only_where_a_cause_is_known(config, tmp_path):
    report = tmp_path / "report.json"
    options = ["--config", config, "--json", report, *SELECTIONS.get(config.stem, [])]
    assert subprocess.call([sys.executable, "-m", "harness", "check", *options]) == 1
    results = json.loads(report.read_text())["results"]
    verdicts = {result["id"].rpartition("/")[2]: result["verdict"] for result in results}
    failed = {name for name, verdict in verdicts.items() if verdict not in ("pass", "skipped")}

    explained = set()
    for finding in FINDINGS:
        if finding.package == config.stem:
            for pattern in finding.specs.split():
                found = {name for name in failed if fnmatchcase(name, pattern)}
                assert found, f"{pattern} missed this: {finding.cause}"
                explained |= found
    assert failed == explained
    assert all(verdicts[f"{role}_agrees"] != "skipped" for role in read_config(config).bind)


@pytest.mark.parametrize("finding", FINDINGS, ids=lambda f: f"{f.package}-{f.specs.split()[0]}")
def test_each_cause_shows_without_the_harness(finding):
    assert finding.call() == pytest.approx(finding.gives)
    assert finding.gives != pytest.approx(finding.right)
