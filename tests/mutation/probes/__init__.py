"""Inputs on which a mutant is compared with the original.

They share nothing with the harness's generators, whose blind spots they are meant to show.
"""

from tests.mutation.probes import edges, hard, invalid, plain


def all_probes():
    """The plainest first, so that a mutant is known by the plainest input that shows it."""
    return [
        *plain.probes(),
        *edges.probes(),
        *hard.probes(),
        *plain.large_probes(),
        *hard.extreme_probes(),
        *invalid.probes(),
    ]
