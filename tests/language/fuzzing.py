"""Random specs, from sound to mangled. For a long run: python -m tests.language.fuzzing 0 100000"""

import json
import re
import sys
import traceback
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness.errors import UsageError
from harness.roles import ROLES
from harness.spec.discovery import BUNDLED
from harness.spec.role_calls import data_of
from harness.spec.vocabulary import FUNCTIONS
from tests.language.specs import load, run

_DATA = "y y y x X X d.X d.y n d".split()  # noqa: SIM905
_ODD = "0 1 2 3 -1 0.5 nan inf -inf 1e308 1e18 true None 'a' '' [] [[]] [1,2] y[:0] y>0".split()  # noqa: SIM905
_FROM_ROLES = "m s s[0] naive ols kfold ridge(alpha=2) seasonal_naive(period=2) k".split()  # noqa: SIM905
_OPERATORS = "+ - * / // % ** @ < <= == != > >= and or in".split()  # noqa: SIM905
_FIELDS = "X y train test coef intercept slope predict(X) transform(X)".split()  # noqa: SIM905
_FRAGMENTS = [
    *"[]{}()'\",:#&*!|>?%@`\\\t\n\r\0\x85\u2028\ufeffé",
    *("- ", ": ", "&a ", "*a", "<<: ", "!!int ", "!!float ", "!!bool ", "!!null ", "!!set ", "! "),
    *("---\n", "%YAML 1.1\n---\n", "%YAML 3.0\n---\n", '"\\ud800"', '"\\U99999999"', "? ", "|9\n"),
    *("null", ".nan", ".inf", "0x", "0o", "1_", "._", "2001-13-01", "=", "[]", "{}", "role", "row"),
]


def expression(random, depth, leaves):
    def part():
        return expression(random, depth - 1, leaves)

    if depth <= 0 or random.random() < 0.25:
        return random.choice(leaves if random.random() < 0.85 else _ODD)
    forms = [
        lambda: f"({part()} {random.choice(_OPERATORS)} {part()})",
        lambda: f"({random.choice(['-', 'not '])}{part()})",
        lambda: f"({part()} if {part()} else {part()})",
        lambda: f"[{part()}, {part()}]",
        lambda: f"[{expression(random, depth - 1, [*leaves, 'i'])} for i in {part()}]",
        lambda: f"({part()})[{random.choice(['{}', '{}:', '::{}', ':, {}']).format(part())}]",
        lambda: f"({part()}).{random.choice(_FIELDS)}",
        *[lambda: call(random, "function", part)] * 4,
        *[lambda: role_call(random, part)] * 4 * ("k" in leaves),
    ]
    return random.choice(forms)()


def call(random, group, part):
    name = random.choice([name for name, f in FUNCTIONS.items() if f.group == group])
    arguments = [
        part() if p.default is p.empty else f"{p.name}={part()}"
        for p in FUNCTIONS[name].signature.parameters.values()
        if p.default is p.empty or random.random() < 0.4
    ]
    return f"{name}({', '.join(arguments)})"


def role_call(random, part):
    role = random.choice(list(ROLES.values()))
    usual = {"X": "X", "rows": "10", "make_model": "ols", "forecast": "naive", "splits": "s"}
    data = [usual.get(name, "y") if random.random() < 0.6 else part() for name in data_of(role)]
    named = [*role.counts, *(name for name in role.options if random.random() < 0.4)]
    options = [f"{name}={random.choice(['2', part()])}" for name in named]
    return f"{role.name}({', '.join(data + options)})"


def written_spec(random):
    """Its grammar is right, so it mostly gets as far as the evaluator."""
    leaves = (
        [*_DATA, *_FROM_ROLES] if random.random() < 0.4 else ["y", "x", "y", "n", "k", "m.coef"]
    )

    def value():
        return expression(random, random.choice([0, 0, 1, 1, 1, 2, 3]), leaves)

    given = {"n": 3, "y": "normal(8)", "x": "range(8)", "X": "normal(8, 2)", "d": "regression(8)"}
    let = {"m": "ols(X, y)", "s": "kfold(8, 2)", "k": "mse(y, x)"}
    spec = {"claim": "Anything.", "given": given, "let": let}
    extras = {
        "sweep": lambda: {
            "w": random.choice(["[1, 2]", "('a', 'b')", expression(random, 1, _ODD)])
        },
        "for_each": lambda: {"w": value()},
        "where": lambda: expression(random, 2, _DATA),
        "plot": lambda: {"marks": {"a": call(random, "mark", value)}},
        "given": lambda: given | {"w": call(random, "generator", lambda: random.choice(_ODD))},
    }
    if key := random.choice([*extras, None, None]):
        spec[key] = extras[key]()
        leaves += ["w"] * 8 * (key not in ("where", "plot"))
    let["v"] = f"[k, {value()}][1]" if random.random() < 0.2 else f"{value()} if k else 0"
    statement = random.choice(
        [
            *["v <= k", "v == v * 1"] * 2,
            "v",
            f"v > {value()}",
            f"close(v, v, {value()})",
            "increasing(v)",
        ]
    )
    claims = [
        *[{"always": statement}] * 4,
        {"agrees": {"value": "v"}},
        {"draws": 30, random.choice(["on_average", "typically"]): statement},
        {"draws": 30, "usually": {"at_least": 0.5, "expect": statement}},
        {"never_peeks": {"series": random.choice(_DATA), "value": "v", "sees": value()}},
        {"never_peeks": {"series": "y", "value": "v"}},
    ]
    has_rounds = key in ("sweep", "for_each")  # which `never_peeks` refuses
    return json.dumps(spec | random.choice(claims[:-2] if has_rounds else claims), indent=1)


def mangled_spec(random):
    text = random.choice(_bundled())
    for _ in range(random.choice([1, 1, 2, 4])):
        at = random.choice([m.end() for m in re.finditer(r"^|\W", text)])
        donor = random.choice(random.choice(_bundled()).splitlines(keepends=True))
        new = random.choice([random.choice(_FRAGMENTS), random.choice(_FRAGMENTS), donor, ""])
        rest = text[at:]
        text = text[:at] + new + random.choice([rest, rest[3:], rest[rest.find("\n") :]])
    return text.encode()


@cache
def _bundled():
    return [file.read_text(encoding="utf-8") for file in sorted(BUNDLED.rglob("*.yaml"))]


def outcome(folder, text):
    """A verdict, "valid" or "refused". Anything else raises."""
    try:
        return (
            load(folder, text) and "valid" if isinstance(text, bytes) else run(folder, text).verdict
        )
    except UsageError as error:
        assert re.match(r"\S*spec\.yaml:\d+:\d+: ", str(error)), f"no place: {error}"
        return "refused"


def main(first, last):
    counts = Counter()
    with TemporaryDirectory() as folder:
        for seed in range(first, last):
            for make in (written_spec, mangled_spec):
                text = make(Random(seed))
                try:
                    counts[f"{make.__name__}: {outcome(Path(folder), text)}"] += 1
                except Exception as error:
                    where = traceback.extract_tb(error.__traceback__)[-1]
                    finding = f"FINDING {type(error).__name__} at {where.filename}:{where.lineno}"
                    if finding not in counts:
                        print(f"seed {seed}\n{text}\n{traceback.format_exc(-4)}", flush=True)
                    counts[finding] += 1
    print(*(f"{count:8} {what}" for what, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
