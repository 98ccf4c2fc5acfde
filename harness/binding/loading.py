"""Imports the code that a config names, and makes players of it."""

import importlib
import importlib.util
import inspect
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from harness.binding.entry import Entry
from harness.binding.guard import describe_exception, watch
from harness.binding.player import Player
from harness.errors import FileMistakes, Mistake, Place, suggestion
from harness.roles import Role, conventions


def load_player(role: Role, entry: Entry, folder: Path) -> Player:
    call = load_call(entry.call, folder, entry.place)
    source = import_source(entry.call, role.name)
    player = Player(role, call, entry.call, source, entry.precision)
    return declaring(player, entry.convention) if entry.convention else player


def declaring(player: Player, name: str) -> Player:
    """The same player, with a convention declared."""
    convention = conventions.conventions_of(player.role.name)[name]
    standardise = convention.standardise
    if standardise is None:
        return replace(player, convention=convention, undeclared=player)
    used = [getattr(conventions, n) for n in standardise.__code__.co_names if n.startswith("_")]
    source = [
        player.source,
        "Any = Call = object",
        *(inspect.getsource(function).rstrip() for function in (*used, standardise)),
        f"{player.role.name} = {standardise.__name__}({player.role.name})",
    ]
    return replace(
        player,
        call=standardise(player.call),
        source="\n".join(source) if player.source else "",
        convention=convention,
        undeclared=player,
    )


def load_call(call: str, folder: Path, place: Place) -> Callable[..., Any]:
    """The object that `module:name` or `file.py:name` names. `folder` is searched first."""

    def failure(why: str) -> FileMistakes:
        return FileMistakes([Mistake(place, f"cannot import {call}: {why}")])

    where, _, name = call.rpartition(":")
    try:
        with watch(call, "its import"):
            module = load_module(where, folder)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise failure(describe_exception(error)) from None
    try:
        found = reduce(getattr, name.split("."), module)
    except AttributeError:
        public = [known for known in dir(module) if not known.startswith("_")]
        origin = getattr(module, "__file__", None) or where
        raise failure(f"{origin} has no {name!r}.{suggestion(name, public)}") from None
    if not callable(found):
        raise failure(f"it is a {type(found).__name__}, not a function or a class.")
    return found


def load_module(where: str, folder: Path) -> ModuleType:
    is_file = where.endswith(".py")
    path = folder / where
    for searched in (folder, path.parent) if is_file else (folder,):
        if str(searched) not in sys.path:
            sys.path.insert(0, str(searched))
    if not is_file:
        local = folder / f"{where}.py"
        loaded = getattr(sys.modules.get(where), "__file__", None)
        # The user's own `statistics.py` must win over a module that we happen to have imported.
        if where not in sys.modules or loaded == str(local) or not local.is_file():
            return importlib.import_module(where)
        path = local
    name = f"{path.stem}_from_{abs(hash(path.resolve()))}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec and spec.loader
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def import_source(call: str, name: str) -> str:
    """Python that gives the object the name `name`, when run in the config's folder."""
    where, _, path = call.rpartition(":")
    first, dot, rest = path.partition(".")
    if where.endswith(".py"):
        return f"import runpy\n{name} = runpy.run_path({where!r})[{first!r}]{dot}{rest}"
    if rest:
        return f"from {where} import {first}\n{name} = {path}"
    return f"from {where} import {first}" + f" as {name}" * (first != name)
