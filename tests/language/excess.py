"""Specs that go past each limit. As a program, it tries them all under a cap on memory and time."""

import json
import resource
import signal
import sys
import time
from pathlib import Path

from harness.errors import UsageError
from tests.language.specs import GOOD, computing, run

MEMORY_BYTES = 2 << 30
CPU_SECONDS = 20  # for each


def _let(lines):
    return GOOD.replace("let:\n", "let:\n" + "".join(f"  {line}\n" for line in lines))


_BIG = "normal(rows=2000000)"
_ALIASES = [f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 12)]
_LONG = "x" * 55

# The spec, and words of its refusal.
SPECS = {
    "file size": (GOOD + "#" * 10_000_000, "larger than"),
    "brackets": ("a: " + "[" * 60_000, "nested more"),
    "brackets with items": ("a: " + "[1," * 20_000, "nested more"),
    "braces": ("a: " + "{a: " * 15_000, "nested more"),
    "dashes": ("- " * 30_000 + "a", "nested more"),
    "question marks": ("? " * 30_000 + "a", "nested more"),
    "indents": ("".join(f"{' ' * n}a:\n" for n in range(300)), "nested more"),
    "values": ("a: [" + "1," * 30_000 + "]", "expands to more"),
    "many nested lists": ("a: [" + ("[1," * 25 + "]" * 25 + ",") * 600 + "]", "expands to more"),
    "aliases": (_let(["a0: &a0 1", *_ALIASES]), "expands to more"),
    "alias of itself": ("a: &a [*a]", "nested more"),
    "aliases of long text": (f"a: &a {'y+' * 2000}y\nalways: [{'*a,' * 5000}]", "expands to more"),
    "long number": (GOOD + "cases: 0x" + "f" * 50_000, "cannot be read"),
    "unknown keys": (GOOD + "".join(f"k{n}: 1\n" for n in range(6000)), "more mistakes"),
    "unknown names": (_let(f"{_LONG}{n}: z{_LONG}{n}" for n in range(190)), "more mistakes"),
    "names": (_let(f"a{n}: 1" for n in range(3000)), "at most 200 names"),
    "expression length": (computing("1+" * 20_000 + "1"), "longer than"),
    "long sum": (computing("1+" * 2000 + "1"), "nested more"),
    "signs": (computing("0" + "-" * 4000 + "1"), "nested more"),
    "parentheses": (computing("(" * 2000 + "1" + ")" * 2000), "too many nested"),
    "cases": (GOOD + "cases: 1000000000000", "at most"),
    "draws": (GOOD.replace("always", "draws: 1000000000\ntypically"), "at most"),
    "sweep": (GOOD + "sweep: {n: range(5000)}", "needs 1 to 200"),
    "power": (computing("range(9 ** 9 ** 9 ** 9)"), "whole number"),
    "generator": (computing("y", given="normal(1000000, 1000000)"), "the limit is"),
    "range": (computing("range(1e12)"), "the limit is"),
    "powers": (computing("powers(y, 1e9)"), "the limit is"),
    "product": (computing("columns(y) @ columns(y)[:1] @ [y]", given=_BIG), "the limit is"),
    "picking": (computing("columns(y, y)[[range(2e6), range(2e6)]]", _BIG), "the limit is"),
    "dimensions": (computing("0 + [[[[[[[y]]]]]]]"), "dimensions"),
    "doubling lists": (
        _let(["a0: kfold(10)", *(f"a{n}: (a{n - 1}, a{n - 1})" for n in range(1, 99))]),
        "dimensions",
    ),
    "rounds": (computing("0 + [[i for i in range(9999)] for j in range(9999)]"), "rounds"),
    "for_each": (GOOD + "for_each: {i: range(9999), j: range(9999)}", "rounds"),
    "operations": (computing(f"0 + [[{'i,' * 999}][0] for i in range(9999)]"), "operations"),
    "heavy functions": (computing("0 + [median(y[1:]) for i in range(9999)]", _BIG), "handles"),
    "heavy roles": (computing("0 + [r2(y, y) for i in range(9999)]", _BIG), "handles"),
    "many records": (computing("y", "(1, [regression(1e6) for i in range(9999)])"), "handles"),
    "many role calls": (computing("0 + [mse(y, y) for i in range(99999)]"), "calls roles"),
    "leave_one_out": (computing("leave_one_out(1000000)"), "the limit is"),
    "folds": (computing("kfold(1000000, n_splits=1000000)"), "the limit is"),
    "lags": (computing("lags(y, 1000000)", _BIG), "the limit is"),
    "degree": (computing("polynomial(y, y, degree=1000000)", _BIG), "the limit is"),
    "horizon": (computing("naive(y, 1e12)"), "the limit is"),
    "backtest": (computing("backtest(naive, y, 1, 1)", _BIG), "rounds"),
    "one_step_ahead": (computing("one_step_ahead(naive, y)", _BIG), "rounds"),
}


def _out_of_time(*_):
    raise SystemExit("out of time")


def main(folder):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, _out_of_time)
    outcomes = {}
    for name, (text, _) in SPECS.items():
        start = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            said = f"not refused: {run(folder, text).message}"
        except UsageError as error:
            said = str(error)
        except (Exception, SystemExit) as error:
            said = f"crashed: {error!r}"
        outcomes[name] = said
        print(f"{time.process_time() - start:5.2f} s  {name}", file=sys.stderr)
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
