"""A user's folder, and the programs that they would run in it."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

CHECKOUT = Path(__file__).parents[2]
# What the test run itself was given must not reach the user's programs.
_OURS = ("PYTEST_", "GITHUB_ACTIONS", "HYPOTHESIS_")

RIGHT_AND_WRONG = """
    import numpy as np

    def mse(y_true, y_pred):
        return np.mean((np.ravel(y_true) - np.ravel(y_pred)) ** 2)

    def squared_correlation(y_true, y_pred):
        return np.corrcoef(y_true, y_pred)[0, 1] ** 2

    def running_total(table):
        return table["price"].cumsum()

    def centred(table):
        return table["price"] - table["price"].mean()
    """
PRICES = "day,price\n" + "".join(f"2020-01-{d:02},{100 + d * d % 17}\n" for d in range(1, 31))


def claim_that(statement):
    return f"claim: It holds.\ngiven:\n  y: normal(rows=10)\nalways:\n  - {statement}\n"


@dataclass
class Project:
    folder: Path

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(dedent(text), encoding="utf-8")
        return self

    def start(self, module, *arguments, **variables):
        """As a console script would: the working folder is not on the import path."""
        inherited = {name: v for name, v in os.environ.items() if not name.startswith(_OURS)}
        return subprocess.Popen(
            [sys.executable, "-P", "-m", module, *map(str, arguments)],
            cwd=self.folder,
            env=inherited | {"PYTHONUTF8": "1"} | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, module, *arguments, **variables):
        with self.start(module, *arguments, **variables) as process:
            try:
                out, err = process.communicate(timeout=600)
            finally:
                process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def check(self, *arguments, **variables):
        done = self.run("harness", "check", "--json", "report.json", *arguments, **variables)
        assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
        return done

    def report(self):
        return json.loads((self.folder / "report.json").read_text(encoding="utf-8"))

    def results(self):
        return {result["id"]: result for result in self.report()["results"]}
