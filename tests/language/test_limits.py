import json
import os
import re
import subprocess
import sys

import pytest

from harness.runner import pool, process
from harness.spec import limits
from tests.language.specs import computing, run


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")
def test_each_limit_is_a_located_refusal_under_a_cap_on_memory_and_time(tmp_path, pytestconfig):
    from tests.language.excess import SPECS

    done = subprocess.run(
        [sys.executable, "-m", "tests.language.excess", tmp_path],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        check=True,
    )
    outcomes = json.loads(done.stdout)
    for name, (_, words) in SPECS.items():
        assert re.match(r"\S*spec\.yaml:\d+:\d+: ", outcomes[name]), name
        assert words in outcomes[name], name


@pytest.mark.parametrize(
    "expression",
    [
        "sum([y[i] for i in range(len(y))])",
        "one_step_ahead(naive, y)",
        "backtest(naive, y, 9000, 24)",
        "rolling_mean(y, 250)",
        "ridge(y, y, alpha=1000000000)",
        "kfold(y, 10, shuffle=true, random_state=2000000000)",
    ],
)
def test_forty_years_of_daily_rows_are_within_the_limits(tmp_path, expression):
    assert run(tmp_path, computing(expression, given="normal(10000)")).verdict == "pass"


def test_a_huge_power_is_infinity_not_a_long_computation(tmp_path):
    text = "claim: It overflows.\nalways: mse([1], [2]) * 9 ** 9 ** 9 ** 9 > 1e300"
    assert run(tmp_path, text).verdict == "pass"


def test_the_manual_states_each_limit(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/limits.md").read_text(encoding="utf-8")
    stated = set(re.findall(r"\d[\d,]*\d|\d", manual))
    values = [value for name, value in vars(limits).items() if type(value) is int]
    values += [pool.CALL_SECONDS, pool.PIECE_SECONDS, process.IMPORT_SECONDS]
    assert {f"{value:,.0f}" for value in values} <= stated
