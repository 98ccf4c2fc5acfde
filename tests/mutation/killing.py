"""Puts mutants to the bundled specs."""

import time
from collections import Counter
from contextlib import suppress
from functools import partial

from harness.binding.stage import INHOUSE, set_stage
from harness.errors import FileMistakes
from harness.faults.audit import verdict_of
from harness.result import FAMILIES
from harness.runner.plan import Settings, plan
from tests.mutation.forking import allow_time, on_mutant
from tests.mutation.mutant import lines_reached

DIED = "a hang, a crash or a failed import"


class Catalogue:
    """The bundled specs, each run once on the original to see which lines it reaches."""

    def __init__(self, data):
        self._settings = Settings(data=data)
        self.specs, self._lines, self._seconds = [], {}, {}
        self._kills = Counter()
        for spec in plan(self._settings)[0]:
            start = time.process_time()
            with lines_reached() as self._lines[spec.id]:
                result = self._run(spec)
            self._seconds[spec.id] = time.process_time() - start
            if result.failed:
                raise SystemExit(f"{spec.id} fails without any mutant: {result.message}")
            if result.verdict == "pass":
                self.specs.append(spec)

    def killer_of(self, mutant, likely_role=""):
        """The id of a spec that the mutant fails, or "" if it survives."""

        def promise(spec):
            return (
                -self._kills[mutant.file, mutant.line, spec.id],
                likely_role not in spec.roles,
                (*FAMILIES, "").index(spec.family),
                self._seconds[spec.id],
            )

        specs = [spec for spec in self.specs if mutant.is_reached_by(self._lines[spec.id])]
        killer = on_mutant(mutant, partial(self._first_failing, sorted(specs, key=promise)), DIED)
        self._kills[mutant.file, mutant.line, killer] += 1
        return killer

    def _first_failing(self, specs):
        for spec in specs:
            allow_time(self._seconds[spec.id])
            with suppress(FileMistakes):  # that blames the spec, so it is no kill
                if self._run(spec).failed:
                    return spec.id
        return ""

    def _run(self, spec):
        settings = self._settings
        stage = set_stage(settings.config, INHOUSE, spec.roles, settings.data)
        return verdict_of(spec, stage, settings.seed)
