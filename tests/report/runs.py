"""Runs to report on, shaped like the ones that the engine produces."""

from dataclasses import replace

from harness.result import (
    FAMILIES,
    BoundRole,
    Counterexample,
    Evidence,
    Plot,
    Result,
    Run,
    Series,
    Waiver,
)

WRONG_R2 = Result(
    id="metrics/r2_agrees",
    kind="agreement",
    roles=("r2",),
    family="ordinary",
    claim="R² agrees with scikit-learn.",
    path="specs/metrics/r2_agrees.yaml",
    line=6,
    verdict="fail",
    cases=200,
    blame=("r2",),
    counterexample=Counterexample(
        inputs=(("y_true", "[0, 1]"), ("y_pred", "[1, 0]")),
        answers=(("mylib.metrics:r_squared", "1.0"), ("exact", "-3")),
        rows=2,
    ),
    diagnosis="On all 200 cases your result equals the squared correlation.",
    replay="harness check -k metrics/r2_agrees --seed 0",
    pasted_test="def test_r2():\n    assert r_squared([0, 1], [1, 0]) == -3\n",
)

SWEEP = Plot(
    "R² against noise",
    "noise",
    "mean of score",
    (Series("score", "line", (10, 40, 80), (0.85, 0.27, 0.1), (0.8, 0.2, 0.05), (0.9, 0.3, 0.2)),),
)
FOLDS = Plot(
    "The folds",
    "row",
    "fold",
    (
        Series("train", "cells", (0, 1, 0, 1, 2, 3), (0, 0, 1, 1, 1, 1)),
        Series("test", "cells", (2, 3, 4, 5), (0, 0, 1, 1)),
    ),
    y_ticks=("fold 1", "fold 2"),
)
EVIDENCE = Evidence("score > 0.97", "share of draws", "> 0.95", 0.99, 0.96, 1.0, 400, True, "pass")


def family(role, name, verdict="pass", **fields):
    spec_id = f"metrics/{role}_{'agrees' if name == 'ordinary' else name}"
    failed = {"blame": (role,), "reason": f"{role} is wrong on {name} cases."}
    defaults = {
        "id": spec_id,
        "kind": "agreement",
        "roles": (role,),
        "family": name,
        "claim": f"{role} is right on {name} cases.",
        "path": f"specs/{name}.yaml",
        "cases": 200,
        "replay": f"harness check -k {spec_id} --seed 7",
        **(failed if verdict in ("fail", "error", "waived") else {}),
    }
    return Result(verdict=verdict, **(defaults | fields))


def behaviour(name, verdict="pass", **fields):
    defaults = {
        "id": f"fit/{name}",
        "kind": "statistical",
        "roles": ("r2", "ols"),
        "claim": f"The claim about {name} holds.",
        "path": f"specs/fit/{name}.yaml",
        "cases": 400,
    }
    return Result(verdict=verdict, **(defaults | fields))


def example(rows):
    return Counterexample((("y", str(list(range(rows)))),), (("exact", "0.5"),), rows)


def run_of(*results, **fields):
    return Run(**{"subject": "mylib", "seed": 7, "results": results, **fields})


PASSING = run_of(
    *(family("r2", name) for name in FAMILIES),
    behaviour("noise", evidence=(EVIDENCE,), plots=(SWEEP, FOLDS)),
)

FAILING = run_of(
    family("mae", "ordinary", tallies={"scikit-learn erred": 2}),
    family("mae", "forms", "fail", counterexample=example(3), pasted_test="def test_mae(): ..."),
    family("mae", "conditioning", "error", counterexample=example(4)),
    family("mape", "ordinary", tallies={"scikit-learn erred": 3}, not_checked=("no weights",)),
    family("mape", "sizes", not_checked=("no weights",)),
    family("mape", "forms", "waived", waiver="We pass flat floats."),
    family("r2", "sizes", "fail", counterexample=example(1)),
    WRONG_R2,
    behaviour("noise", "fail", blame=("ols", "r2"), reason="R² rose.", plots=(SWEEP,)),
    behaviour("walk", "undecided", evidence=(replace(EVIDENCE, low=0.9, verdict="undecided"),)),
    behaviour("folds", evidence=(EVIDENCE,), plots=(FOLDS,)),
    behaviour("longley", "skipped", reason="needs --data"),
    behaviour("norris", "skipped", reason="needs --data"),
    behaviour("empty", "error", reason="for_each is empty."),
    Result(id="causal/features", verdict="fail", reason="Row 3 uses row 4.", notes=("Sorted.",)),
    versions={"numpy": "2.0.2"},
    bindings=(BoundRole("r2", "mylib.metrics:r_squared"), BoundRole("mape", "lib:m", "percent")),
    waivers=(Waiver("*mape_forms", "We pass flat floats.", True), Waiver("*_state", "Old.", False)),
    not_checked=("knn is not bound",),
    started="2026-01-02T03:04:05+00:00",
    seconds=1.25,
)


def run_saying(text):
    """A run with `text` in every field that comes from a spec, a config or the subject."""
    texts = ("claim", "path", "reason", "diagnosis", "replay", "pasted_test")
    result = Result(
        verdict="fail",
        **dict.fromkeys(texts, text),
        **dict.fromkeys(("roles", "blame", "notes", "not_checked"), (text,)),
        tallies={text: 1},
        counterexample=Counterexample(((text, text),), ((text, text),)),
        evidence=(replace(EVIDENCE, statement=text, quantity=text, needs=text),),
    )
    plot = Plot(text, text, text, (Series(text, "cells", (0,), (0,)),), (text,))
    return run_of(
        replace(result, id=text, family="ordinary", plots=(plot,)),
        replace(result, id=f"{text}1", family="sizes"),
        replace(result, id=f"{text}2", family="forms", blame=(f"{text}2",)),
        replace(result, id=f"{text}3", verdict="waived", waiver=text),
        replace(result, id=f"{text}4", verdict="skipped"),
        replace(result, id=f"{text}5", verdict="pass"),
        subject=text,
        versions={text: text},
        bindings=(BoundRole(text, text, text, text),),
        waivers=(Waiver(text, text, False),),
        not_checked=(text,),
        problem=text,
    )
