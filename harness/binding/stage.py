"""Everyone who takes part in a run: the subject, the reference, the oracles and the referee."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from harness.binding.config import Config
from harness.binding.loading import load_call, load_player
from harness.binding.modules import import_source
from harness.binding.player import Cast, Player
from harness.errors import NotChecked
from harness.oracles import LIBRARIES, library_call, library_roles
from harness.roles import ROLES, Role

INHOUSE = "inhouse"
SUBJECTS = (INHOUSE, *LIBRARIES)


@dataclass(frozen=True)
class Stage:
    subject: Cast
    roles: dict[str, Role] = field(default_factory=lambda: ROLES)
    own_oracles: dict[str, Cast] = field(default_factory=dict)
    generators: dict[str, Callable[..., Any]] = field(default_factory=dict)
    data: Path | None = None

    def cast(self, roles: Iterable[str]) -> Cast:
        """The subject, with the reference in each role that it lacks."""
        return {role: self.subject.get(role) or self.reference(role) for role in roles}

    def reference(self, role: str) -> Player:
        return builtin_player(INHOUSE, role) if role in ROLES else self.referee(role)

    def referee(self, role: str) -> Player:
        """For a user's own role, their first oracle has the last word."""
        if role not in ROLES:
            if oracles := self.oracles(role):
                return next(iter(oracles.values()))
            raise NotChecked(f"{role}, which has no oracle.")
        subject = self.subject.get(role)
        return _exact_player(role, subject.definition if subject else "")

    def oracles(self, role: str) -> Cast:
        """By the oracle's name. The subject is never its own oracle."""
        subject = self.subject.get(role)
        if subject and subject.definition:
            return {}
        players = {
            library: builtin_player(library, role)
            for library in LIBRARIES
            if role in library_roles(library)
        }
        players |= {name: cast[role] for name, cast in self.own_oracles.items() if role in cast}
        return {name: player for name, player in players.items() if player is not subject}


def subject_roles(config: Config, subject: str | None) -> list[str]:
    """The roles under test, found without importing them. `subject` overrides the config."""
    if subject is None:
        return list(config.bind)
    return list(ROLES if subject == INHOUSE else library_roles(subject))


def set_stage(
    config: Config, subject: str | None, roles: Iterable[str], data: Path | None = None
) -> Stage:
    """Imports the code for `roles`, and the config's own oracles and generators."""
    known, folder = config.roles, config.folder
    bound = [role for role in subject_roles(config, subject) if role in roles]
    return Stage(
        {
            role: builtin_player(subject, role)
            if subject
            else load_player(known[role], config.bind[role], folder)
            for role in bound
        },
        known,
        {
            name: {role: load_player(known[role], entry, folder) for role, entry in entries.items()}
            for name, entries in config.oracles.items()
        },
        {name: load_call(e.call, folder, e.place) for name, e in config.generators.items()},
        data,
    )


@cache
def builtin_player(subject: str, role: str) -> Player:
    if subject == INHOUSE:
        call = import_module("harness.inhouse").ROLES[role]
        label = f"harness.inhouse:{call.__name__}"
        return Player(ROLES[role], call, label, import_source(label, role))
    return Player(ROLES[role], library_call(subject, role), f"{subject} {_version(subject)}")


@cache
def _exact_player(role: str, definition: str) -> Player:
    calls = import_module("harness.oracles.exact").ROLES
    return Player(ROLES[role], calls[f"{role}/{definition}" if definition else role], "exact")


_version = cache(version)
