"""Mutates the in-house code, with the bundled specs as the only tests. See docs/mutation.md."""

import argparse
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.mutation", description=__doc__)
    parser.add_argument("-k", default="", metavar="TEXT", help="only mutants with TEXT in the name")
    parser.add_argument(
        "--sample",
        type=int,
        metavar="N",
        help="of the mutants that change no result, put only a seeded sample of N to the specs",
    )
    parser.add_argument("--all", action="store_true", help="show the survivors of every class")
    options = parser.parse_args()
    data = Path(folder).resolve() if (folder := os.environ.get("HARNESS_DATA")) else None

    # BLAS threads do not survive a fork, and would count against the time limit.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        for name in ("harness", "specs"):
            shutil.copytree(CHECKOUT / name, name)
        sys.path.insert(0, copy)
        # Only now, so that `harness` is the copy.
        run = import_module("tests.mutation.run").run
        return run(options.k, options.sample, data, shows_all=options.all)


if __name__ == "__main__":
    sys.exit(main())
