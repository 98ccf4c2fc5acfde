"""`harness audit`"""

import json
import os
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from textwrap import fill, indent

from harness.binding.stage import INHOUSE
from harness.commands.output import say
from harness.errors import UsageError
from harness.faults import FAULTS
from harness.faults.audit import Audit, audit
from harness.runner.plan import make_settings, plan


def run(options: Namespace) -> int:
    paths = tuple(options.paths)
    settings = make_settings(
        options.config, INHOUSE, seed=options.seed, data=options.data, paths=paths
    )
    specs = [spec for spec in plan(settings, options.k, options.kind)[0] if spec.roles]
    say(f"Auditing {len(specs)} spec(s) against the planted faults (seed {settings.seed})")
    with (
        TemporaryDirectory() as scratch,
        ProcessPoolExecutor(options.n, get_context("spawn")) as pool,
    ):
        os.environ |= {"HYPOTHESIS_STORAGE_DIRECTORY": scratch, "OPENBLAS_NUM_THREADS": "1"}
        outcome = audit(specs, settings, full=options.full or len(specs) <= 10, mapper=pool.map)
    if options.json:
        try:
            options.json.write_text(json.dumps(asdict(outcome), indent=2), encoding="utf-8")
        except OSError as error:
            raise UsageError(f"cannot write {options.json}: {error.strerror}") from None
    # A few specs cannot be expected to catch every fault of their roles.
    is_whole = not (paths or options.k or options.kind)
    _describe(outcome, is_whole)
    if not outcome.catches and not outcome.false:
        raise UsageError("nothing was audited.")
    return int(bool(outcome.idle or outcome.false or (is_whole and outcome.uncaught)))


def _describe(outcome: Audit, is_whole: bool) -> None:
    for spec, faults in outcome.catches.items():
        if faults:
            say(fill(f"{spec} catches {', '.join(faults)}", 100, subsequent_indent="    "))
    sections = {
        "Not audited": [f"{spec}: {why}" for spec, why in outcome.skipped.items()],
        f"Faults that {'nothing catches' if is_whole else 'these specs miss'}": [
            f"{fault.name} {fault.mistake}" for fault in FAULTS if fault.name in outcome.uncaught
        ],
        "Specs that catch nothing": outcome.idle,
        "Specs that are false of the reference": [
            f"{spec}\n{indent(why, '  ')}" for spec, why in outcome.false.items()
        ],
    }
    for heading, lines in sections.items():
        if lines:
            say(f"\n{heading}:\n" + indent("\n".join(lines), "  "))
    caught = len({fault for faults in outcome.catches.values() for fault in faults})
    if not outcome.catches:
        return
    say(
        f"\n{caught} of {caught + len(outcome.uncaught)} faults caught. "
        f"{len(outcome.catches) - len(outcome.idle)} of {len(outcome.catches)} specs catch one, "
        f"and {len(outcome.false)} are false of the reference."
    )
