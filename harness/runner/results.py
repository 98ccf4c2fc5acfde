"""Puts the results of pieces together, applies waivers, and describes the run."""

import platform
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from importlib.metadata import PackageNotFoundError, version

from harness.result import BoundRole, Result, Run, Waiver
from harness.runner.plan import Settings
from harness.spec.model import Spec

_PACKAGES = (
    "oracle-harness",
    "numpy",
    "scipy",
    "scikit-learn",
    "statsmodels",
    "hypothesis",
    "pandas",
)


def unbound(spec: Spec) -> Result:
    lack = f"{spec.id}, as the subject plays none of its roles ({', '.join(spec.roles)})."
    return Result(verdict="skipped", not_checked=(lack,))


def finished(spec: Spec, pieces: Sequence[Result], settings: Settings) -> Result:
    """One result from those of a spec's pieces, in order. Any after a failure do not count."""
    last = next((n for n, piece in enumerate(pieces) if piece.failed), len(pieces) - 1)
    counted = pieces[: last + 1]
    passed = next((piece for piece in counted if piece.verdict == "pass"), counted[0])
    result = replace(
        counted[-1] if counted[-1].failed else passed,
        cases=sum(piece.cases for piece in counted),
        seconds=sum(piece.seconds for piece in counted),
        tallies=dict(sum((Counter(piece.tallies) for piece in counted), Counter())),
        not_checked=tuple(dict.fromkeys(what for piece in counted for what in piece.not_checked)),
        id=spec.id,
        kind=spec.kind,
        roles=spec.roles,
        family=spec.family,
        claim=spec.claim,
        path=spec.place.path,
        line=spec.place.line,
        replay=settings.replay(spec),
    )
    for pattern, reason in _waivers(settings).items():
        if result.failed and fnmatchcase(spec.id, pattern):
            return replace(result, verdict="waived", waiver=reason)
    return result


def described(run: Run, settings: Settings, every: Sequence[Spec]) -> Run:
    """`every` holds the specs that a run with no selection would."""
    verdicts = {result.id: result.verdict for result in run.results}

    def is_needed(pattern: str) -> bool | None:
        covered = [verdicts.get(spec.id) for spec in every if fnmatchcase(spec.id, pattern)]
        return True if "waived" in covered else None if None in covered else False

    config = settings.config
    idle = [role for role in config.roles if role not in settings.roles]
    entries = config.bind if settings.subject is None else {}
    return replace(
        run,
        versions=_versions(),
        bindings=tuple(
            BoundRole(role, entry.call, entry.convention, str(entry.precision))
            for role, entry in entries.items()
        ),
        waivers=tuple(Waiver(p, reason, is_needed(p)) for p, reason in _waivers(settings).items()),
        not_checked=(f"{len(idle)} roles that are not bound: {', '.join(idle)}.",) * bool(idle),
    )


def _waivers(settings: Settings) -> dict[str, str]:
    """A config's waivers are about its own code, not about another subject."""
    waive = settings.config.waive if settings.subject is None else {}
    return {pattern: reason for pattern, (reason, _) in waive.items()}


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        try:
            versions[package] = version(package)
        except PackageNotFoundError:  # a checkout that is not installed
            continue
    return versions
