"""Runs one spec, bundled or written on the spot, through the public API."""

from functools import cache
from pathlib import Path

import harness
from harness.binding.config import Config
from harness.faults import FAULTS
from harness.inhouse import ROLES
from harness.spec.discovery import BUNDLED, load_specs

DOCS = Path(__file__).parents[2] / "docs"
PLANTED = {fault.name: fault for fault in FAULTS}


def planted(name):
    return {PLANTED[name].role: PLANTED[name].call}


def result_of(path, bind=ROLES, **options):
    (result,) = harness.check(bind, specs=path, **options).results
    return result


@cache
def catalogue():
    """The bundled specs by id, other than the case families."""
    return {spec.id: spec for spec in load_specs([BUNDLED], Config()) if not spec.family}
