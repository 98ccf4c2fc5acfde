"""The steps of a run: make the mutants, class them, put them to the specs, and report."""

import gc
import random
import sys

from tests.mutation.classing import Baseline, Effect, finding_for
from tests.mutation.generation import all_mutants
from tests.mutation.killing import Catalogue
from tests.mutation.probes import all_probes
from tests.mutation.report import report


def run(keyword, sample, data, *, shows_all):
    mutants = [mutant for mutant in all_mutants() if keyword in mutant.name]
    if not mutants:
        raise SystemExit(f"No mutant has {keyword!r} in its name.")
    findings = class_all(mutants)
    killers = try_all(chosen(findings, sample), findings, data)
    return report(findings, killers, shows_all=shows_all)


def class_all(mutants):
    baselines = [Baseline(probe) for probe in all_probes()]
    gc.freeze()  # or each fork would copy the whole heap at its first collection
    control = finding_for(None, baselines)
    assert control.effect is Effect.SAME, f"The original differs from itself: {control}"
    step = f"Comparing on {len(baselines)} probes"
    return {mutant: finding_for(mutant, baselines) for mutant in _progress(step, mutants)}


def chosen(findings, sample):
    """Every mutant that changes a result, and `sample` of the others."""
    others = [mutant for mutant, found in findings.items() if not found.effect.changes_a_result]
    random.Random(0).shuffle(others)
    left_out = set() if sample is None else set(others[sample:])
    return [mutant for mutant in findings if mutant not in left_out]


def try_all(mutants, findings, data):
    catalogue = Catalogue(data)
    gc.freeze()
    return {
        mutant: catalogue.killer_of(mutant, findings[mutant].role)
        for mutant in _progress(f"Running {len(catalogue.specs)} specs", mutants)
    }


def _progress(step, mutants):
    for number, mutant in enumerate(mutants):
        if number % 200 == 0:
            print(f"{step}: {number} of {len(mutants)} mutants", file=sys.stderr, flush=True)
        yield mutant
