"""The classes and the exit status, on changes whose effect is known."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.mutation.classing import Effect, Finding
from tests.mutation.report import report

CHANGES = [
    ("metrics.py", '"y_train", y_train)', '"other words", y_train)', Effect.SAME),
    ("metrics.py", "return total / rows", "return total * (1 / rows)", Effect.ROUNDING),
    ("splitters.py", '"gap", gap, 0', '"gap", gap, -1', Effect.OUTSIDE),
    ("metrics.py", "naive_error else math.nan", "naive_error else 7.0", Effect.UNDEFINED),
    ("splitters.py", "default_rng(seed)", "default_rng(seed and seed + 1)", Effect.ALSO_RIGHT),
    ("validation.py", '"fiubO"', '"fiub"', Effect.MAY_REFUSE),
    ("forecasts.py", '"y", y, 2,', '"y", y, 3,', Effect.RAISES),
    ("forecasts.py", "    steps = ", "    while True: pass\n    steps = ", Effect.RAISES),
    ("features.py", "n_lags), np.nan)", "n_lags), None)", Effect.RAISES),
    ("metrics.py", "total += loss", "total = loss", Effect.WRONG),
    ("metrics.py", "return 2 * _sum", "return 2.000000001 * _sum", Effect.WRONG),
]

# In a process of its own, as tracing and forking would disturb the other tests.
PROGRAM = """
from tests.mutation.classing import Baseline, finding_for
from tests.mutation.mutant import SOURCES, Mutant
from tests.mutation.probes import all_probes
from tests.mutation.test_classing import CHANGES

baselines = [Baseline(probe) for probe in all_probes()]
for file, old, new, _ in CHANGES:
    source = SOURCES[file]
    line = 1 + source[: source.index(old)].count("\\n")
    print(finding_for(Mutant(new, file, line, source.replace(old, new, 1)), baselines).effect.name)
"""


@pytest.mark.slow
def test_each_change_gets_its_class():
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=root, text=True)
    assert printed.split() == [effect.name for *_, effect in CHANGES]


class Stub:
    name, diff = "metrics.py:1#1", ("- before", "+ after")


@pytest.mark.parametrize(("killed", "status"), [(19, 0), (18, 1)])
def test_only_mutants_that_change_a_result_count(killed, status, capsys):
    findings = {Stub(): Finding(Effect.WRONG, "mse", "lists") for _ in range(20)}
    findings |= {Stub(): Finding(Effect.SAME) for _ in range(30)}
    killers = {mutant: "a_spec" * (number < killed) for number, mutant in enumerate(findings)}
    assert report(findings, killers) == status
    printed = capsys.readouterr().out
    assert f"kill {killed} of the 20" in printed
    assert printed.count("+ after") == 20 - killed
