"""Runs specs against the planted faults, each bound alone, to show that the specs can fail."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from harness.binding.player import Player
from harness.binding.stage import INHOUSE, Stage, set_stage
from harness.checks.engine import run_spec
from harness.errors import FileMistakes
from harness.faults import FAULTS, Fault
from harness.result import FAMILIES, Result
from harness.roles import ROLES
from harness.runner.plan import Settings, pieces_of
from harness.spec.model import Spec

_BY_NAME = {fault.name: fault for fault in FAULTS}
# The family most likely to catch each kind of fault is tried first.
_LIKELY = {
    "form": "forms",
    "degenerate": "degenerate",
    "numerical": "conditioning",
    "state": "state",
    "aggregation": "sizes",
}


@dataclass
class Audit:
    catches: dict[str, list[str]]  # the faults that each audited spec was seen to catch
    uncaught: list[str] = field(default_factory=list)
    false: dict[str, str] = field(default_factory=dict)  # specs that the reference fails, and why
    skipped: dict[str, str] = field(default_factory=dict)

    @property
    def idle(self) -> list[str]:
        return [spec for spec, faults in self.catches.items() if not faults]


def audit(
    specs: Sequence[Spec],
    settings: Settings,
    *,
    full: bool,
    mapper: Callable[..., Iterable[object]] = map,
) -> Audit:
    """Unless `full`, it stops at one spec for each fault and at one fault for each spec."""
    outcome, sound = Audit({}), []
    for spec, result in zip(specs, mapper(partial(_on_reference, settings), specs), strict=True):
        assert isinstance(result, Result)
        if result.verdict == "pass":
            sound.append(spec)
        else:
            (outcome.false if result.failed else outcome.skipped)[spec.id] = result.message
    outcome.catches = {spec.id: [] for spec in sound}

    def record(groups: list[list[tuple[Spec, str]]]) -> None:
        for caught in mapper(partial(_catches, settings, full), groups):
            assert isinstance(caught, list)
            for spec_id, name in caught:
                outcome.catches[spec_id].append(name)

    faults = [fault for fault in FAULTS if any(fault.role in spec.roles for spec in sound)]
    record([likeliest_first(sound, [fault]) for fault in faults])
    if not full:
        record([likeliest_first([spec], faults) for spec in sound if not outcome.catches[spec.id]])
    caught = {name for names in outcome.catches.values() for name in names}
    outcome.uncaught = [fault.name for fault in faults if fault.name not in caught]
    return outcome


def with_fault(stage: Stage, fault: Fault) -> Stage:
    return replace(stage, subject={fault.role: Player(ROLES[fault.role], fault.call, fault.name)})


def verdict_of(spec: Spec, stage: Stage, seed: int) -> Result:
    for piece in pieces_of(spec):
        if (result := run_spec(spec, stage, seed, piece.cases, explains=False)).failed:
            break
    return result


def likeliest_first(specs: Sequence[Spec], faults: Sequence[Fault]) -> list[tuple[Spec, str]]:
    def promise(pair: tuple[Spec, Fault]) -> tuple[bool, bool, int]:
        spec, fault = pair
        is_likely = (spec.family or "ordinary") == _LIKELY.get(fault.kind, "ordinary")
        return not spec.family, not is_likely, (*FAMILIES, "").index(spec.family)

    pairs = [(spec, fault) for spec in specs for fault in faults if fault.role in spec.roles]
    return [(spec, fault.name) for spec, fault in sorted(pairs, key=promise)]


def _stage(settings: Settings, spec: Spec) -> Stage:
    return set_stage(settings.config, INHOUSE, spec.roles, settings.data)


def _on_reference(settings: Settings, spec: Spec) -> Result:
    if not any(role in ROLES for role in spec.roles):
        return Result(verdict="skipped", reason="No planted fault plays any of its roles.")
    return verdict_of(spec, _stage(settings, spec), settings.seed)


def _catches(
    settings: Settings, full: bool, pairs: list[tuple[Spec, str]]
) -> list[tuple[str, str]]:
    caught = []
    for spec, name in pairs:
        try:
            stage = with_fault(_stage(settings, spec), _BY_NAME[name])
            verdict = verdict_of(spec, stage, settings.seed).verdict
        except FileMistakes:
            continue
        if verdict in ("fail", "error"):
            caught.append((spec.id, name))
            if not full:
                break
    return caught
