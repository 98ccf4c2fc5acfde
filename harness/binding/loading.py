"""Makes players of the code that a config names."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.binding.adapter import adapter_source, source_of
from harness.binding.entry import Entry
from harness.binding.guard import describe_exception, watch
from harness.binding.modules import attribute_of, import_source, load_module
from harness.binding.player import Player
from harness.errors import FileMistakes, Mistake, Place, suggestion
from harness.roles import Role, conventions


def load_player(role: Role, entry: Entry, folder: Path) -> Player:
    call = load_call(entry.call, folder, entry.place)
    return make_player(role, entry, call, lambda name: import_source(entry.call, name, folder))


def make_player(
    role: Role, entry: Entry, call: Callable[..., Any], importing: Callable[[str], str]
) -> Player:
    """`importing` writes the Python that gives `call` a name, or nothing if none can."""
    player = Player(role, call, entry.call, importing(role.name), entry.precision)
    if entry.adapting:
        name = f"your_{role.name}"
        adapter, names = adapter_source(player, entry.adapting, name), {name: call}
        exec(compile(adapter, "<adapter>", "exec"), names)
        source = player.source and f"{importing(name)}\n{adapter}"
        player = replace(player, call=names[role.name], source=source)
    return declaring(player, entry.convention) if entry.convention else player


def declaring(player: Player, name: str) -> Player:
    """The same player, with a convention declared."""
    role, precision = player.role.name, player.precision
    convention = conventions.conventions_of(role)[name]
    standardise = convention.standardise
    if standardise is None:
        own_role = replace(player.role, options={**player.role.options, **convention.defaults})
        return replace(player, role=own_role, convention=convention, undeclared=player)
    used = [getattr(conventions, n) for n in standardise.__code__.co_names if n.startswith("_")]
    source = [
        player.source,
        *map(source_of, (*used, standardise)),
        f"{role} = {standardise.__name__}({role})",
    ]
    if precision.decimals is not None:
        precision = replace(precision, decimals=precision.decimals + convention.places)
    return replace(
        player,
        call=standardise(player.call),
        source=player.source and "\n".join(source),
        precision=precision,
        convention=convention,
        undeclared=player,
    )


def load_call(call: str, folder: Path, place: Place) -> Callable[..., Any]:
    """The object that `module:name` or `file.py:name` names. `folder` is searched first."""

    def failure(why: str) -> FileMistakes:
        return FileMistakes([Mistake(place, f"cannot import {call}: {why}")])

    where, _, name = call.strip().rpartition(":")
    try:
        with watch(call, "its import"):
            module = load_module(where, folder)
            found = attribute_of(module, name)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise failure(describe_exception(error)) from None
    if found is None:
        public = [known for known in dir(module) if not known.startswith("_")]
        origin = getattr(module, "__file__", None) or where
        raise failure(f"{origin} has no {name!r}.{suggestion(name, public)}")
    if not callable(found):
        raise failure(f"it is a {type(found).__name__}, not a function or a class.")
    return found
