"""Prints each speed target beside what this machine measures. It needs two idle cores.

python -m tests.benchmarks [PART ...]
"""

import os
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
SPEC = """
claim: The MAE is never negative.
given:
  data: predictions(20)
always: mae(data.y_true, data.y_pred) >= 0
"""
scratch = TemporaryDirectory()


def seconds(*arguments, repeats=3, **environment):
    """The best wall time of a Python command, run in an empty folder."""

    def once():
        start = time.perf_counter()
        command = [sys.executable, *map(str, arguments)]
        subprocess.run(
            command, cwd=scratch.name, env=os.environ | environment, check=True, capture_output=True
        )
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def harness(*arguments, repeats=3):
    return seconds("-m", "harness", *arguments, repeats=repeats)


def peak_megabytes(*arguments):
    """Of the largest process of one run."""
    report = "import resource, sys; from harness.cli import main; main(sys.argv[1:]); "
    report += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", report, *map(str, arguments)]
    said = subprocess.run(command, cwd=scratch.name, check=True, capture_output=True, text=True)
    return int(said.stdout.split()[-1]) / (2**20 if sys.platform == "darwin" else 2**10)


@cache
def oracle_import():
    """What any suite that compares with both oracles has to import."""
    return seconds("-c", "import sklearn.linear_model, sklearn.metrics, statsmodels.api")


def cases():
    baseline = shutil.copy(HERE / "by_hand.py", Path(scratch.name, "test_by_hand.py"))
    few, many = 500, 5500
    for role in ("ols", "r2"):
        ours, theirs = (
            (measure(many) - measure(few)) / (many - few) * 1e3
            for measure in (
                lambda n, role=role: harness(
                    "check", "-k", f"/{role}_agrees", "--cases", n, repeats=2
                ),
                lambda n, role=role: seconds(
                    "-m", "pytest", baseline, "-k", role, CASES=str(n), repeats=2
                ),
            )
        )
        yield f"one more case of {role}_agrees, ms", ours, theirs, "≤ 0.5"


def startup():
    config = Path(scratch.name, "one.yaml")
    for role, name in ("r2", "r2"), ("ols", "OLS"), ("kfold", "KFold"):
        config.write_text(f"bind:\n  {role}: harness.inhouse:{name}\n")
        yield (
            f"check with {role} bound, s",
            harness("check", "--config", config),
            oracle_import(),
            "≤ 2.5",
        )
    for command in "--help", "list", "validate":
        yield f"{command}, s", harness(command), oracle_import(), "≤ 0.5"


def catalogue():
    yield "whole catalogue, s", harness("check", repeats=1), oracle_import(), "≤ 20"
    yield "whole catalogue, MB", peak_megabytes("check"), 500, "< 1"


def scaling():
    run = "check", "-k", "/ols_agrees", "--cases"
    long = harness(*run, 40_000, repeats=1)
    yield "one worker against two, s", long, harness(*run, 40_000, "-n", 2, repeats=1), "≥ 1.7"
    yield "ten times the cases, s", long, harness(*run, 4_000, repeats=1), "≤ 11"
    yield (
        "ten times the cases, MB",
        peak_megabytes(*run, 20_000),
        peak_megabytes(*run, 2_000),
        "≈ 1",
    )
    times = []
    for count in 500, 50:
        (folder := Path(scratch.name, f"specs_{count}")).mkdir()
        for number in range(count):
            (folder / f"spec_{number}.yaml").write_text(SPEC)
        times.append(harness("check", folder, repeats=1))
    yield "ten times the specs, s", *times, "≤ 11"


def lookahead():
    from tests.benchmarks.lookahead_speed import measure

    small, large = measure(100_000), measure(1_000_000)
    yield "ten times the table rows, s", sum(large), sum(small), "≤ 11"
    yield "look-ahead on 1,000,000 rows: harness, pipeline, s", *large, "< 1"


def inhouse():
    from tests.benchmarks.inhouse_speed import rows

    for what, ours, oracle in rows():
        yield (
            f"in-house {what}, ms",
            ours * 1e3,
            oracle * 1e3,
            "≤ 0.5" if " 50 rows" in what else "≤ 1",
        )


PARTS = {part.__name__: part for part in (cases, startup, catalogue, scaling, lookahead, inhouse)}

with scratch:
    print("| What | Measured | Against | Ratio | Target |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        for what, measured, against, target in PARTS[name]():
            figures = f"{measured:.3g} | {against:.3g} | {measured / against:.2f}"
            print(f"| {what} | {figures} | {target} |", flush=True)
