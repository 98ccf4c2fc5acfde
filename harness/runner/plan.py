"""Decides what a run holds: which specs, for which subject, in which pieces."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from math import ceil
from pathlib import Path

from harness.binding.config import DEFAULT_NAME, Config, read_config
from harness.binding.stage import INHOUSE, subject_roles
from harness.data.families import FAMILIES
from harness.errors import FileMistakes, Mistake, UsageError, suggestion
from harness.runner.selection import selected
from harness.spec.discovery import BUNDLED, load_specs
from harness.spec.model import Spec

DEFAULT_SEED = 0
DEFAULT_CASES = {"agreement": 100, "property": 50, "causal": 15}
# Pieces depend on the number of cases alone, so that the number of workers changes nothing.
PIECE_CASES = 500


@dataclass(frozen=True)
class Settings:
    config: Config = field(default_factory=Config)
    subject: str | None = INHOUSE  # None for the code that the config binds
    seed: int = DEFAULT_SEED
    cases: int | None = None
    timeout: float | None = None
    data: Path | None = None
    paths: tuple[Path, ...] = ()

    @cached_property
    def roles(self) -> list[str]:
        return subject_roles(self.config, self.subject)

    @property
    def subject_name(self) -> str:
        if self.subject == INHOUSE:
            return "inhouse, the implementation that comes with the harness"
        if self.subject:
            return f"{self.subject} through our remedied oracle bindings, not at its defaults"
        calls = [entry.call for entry in self.config.bind.values()]
        calls += [pipeline.call for pipeline, _ in self.config.causal.values()]
        modules = list(dict.fromkeys(call.rpartition(":")[0] for call in calls))
        named = ", ".join(modules[:4]) + " and more" * (len(modules) > 4)
        return (named or "nothing") + f", as bound in {self.config.name}" * bool(self.config.name)

    def replay(self, spec: Spec) -> str:
        options = {
            "--seed": self.seed,
            "--config": self.config.name if self.config.name not in ("", DEFAULT_NAME) else None,
            "--subject": self.subject if self.subject != INHOUSE or self.config.name else None,
            "--cases": self.cases,
            "--timeout": self.timeout and f"{self.timeout:g}",
            "--data": self.data,
        }
        pairs = [str(x) for pair in options.items() if pair[1] is not None for x in pair]
        return shlex.join(["harness", "check", *map(str, self.paths), "-k", spec.id, *pairs])


@dataclass(frozen=True)
class Piece:
    spec: Spec
    cases: range


def make_settings(
    config_path: Path | None = None,
    subject: str | None = None,
    *,
    folder: Path = Path(),
    data: Path | None = None,
    **others: object,
) -> Settings:
    """`folder` is searched for the config when none is named."""
    if config_path is None and (folder / DEFAULT_NAME).exists():
        config_path = folder / DEFAULT_NAME
    elif config_path is None and (folder / "harness.yml").exists():
        config_path = folder / "harness.yml"
    if data is not None and not data.is_dir():
        raise UsageError(f"--data {data}: there is no such folder.")
    config = read_config(config_path) if config_path else Config()
    return Settings(config, subject or (None if config_path else INHOUSE), data=data, **others)  # type: ignore[arg-type]


def plan(
    settings: Settings, keywords: str = "", kind: str | None = None
) -> tuple[list[Spec], list[Spec]]:
    """The specs to run, and all those that a run with no selection would hold."""
    specs = load_specs(settings.paths, settings.config)
    every = load_specs((), settings.config) if settings.paths and settings.config.waive else specs
    check_waivers(settings, [*specs, *every])
    if not settings.paths:
        specs = [spec for spec in specs if is_relevant(spec, settings)]
    chosen = [spec for spec in selected(specs, keywords) if kind in (None, spec.kind)]
    return chosen, [*specs, *(spec for spec in every if is_relevant(spec, settings))]


def is_relevant(spec: Spec, settings: Settings) -> bool:
    """A bundled spec is left out unless it involves a role under test."""
    if involves_subject(spec, settings):
        return True
    return not Path(spec.place.path).absolute().is_relative_to(BUNDLED)


def involves_subject(spec: Spec, settings: Settings) -> bool:
    return not spec.roles or any(role in settings.roles for role in spec.roles)


def check_waivers(settings: Settings, specs: Sequence[Spec]) -> None:
    ids = {spec.id: None for spec in specs}
    mistakes = [
        Mistake(place, f"no spec has the id {pattern!r}.{suggestion(pattern, ids)}")
        for pattern, (_, place) in settings.config.waive.items()
        if not any(fnmatchcase(spec_id, pattern) for spec_id in ids)
    ]
    if mistakes:
        raise FileMistakes(mistakes)


def pieces_of(spec: Spec, cases: int | None = None) -> list[Piece]:
    if spec.kind == "statistical" or not spec.is_random or not spec.roles:
        return [Piece(spec, range(1))]
    usual = FAMILIES[spec.family].cases if spec.family else DEFAULT_CASES[spec.kind]
    total = (None if spec.kind == "causal" else cases) or spec.cases or usual
    count = min(ceil(total / PIECE_CASES), 2000)
    return [Piece(spec, range(total * n // count, total * (n + 1) // count)) for n in range(count)]
