"""Imports someone's module, by name or by path, without letting it displace one that we need."""

import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

# The user's own modules whose names are also ours or Python's. They show only during their imports.
_SET_ASIDE: dict[Path, dict[str, ModuleType]] = {}

_FROM_HOME = "  # run this from the config's folder"


def load_module(where: str, folder: Path) -> ModuleType:
    """`where` is a dotted name or a .py file."""
    root, where = _rooted(where, folder)
    if file := _file_of(where, folder):
        with _searching_first([(folder / file).parent, folder, folder / root], "harness"):
            return _load_file(folder / file)
    with _searching_first([folder / root, folder], "harness", where.partition(".")[0]):
        return importlib.import_module(where)


def _rooted(where: str, folder: Path) -> tuple[Path, str]:
    """Where to import from, if not the folder itself, and what.

    A file inside a package is imported by its name there, or its own imports would fail.
    """
    file = root = Path(where)
    if not where.endswith(".py"):
        top = where.partition(".")[0]
        is_in_src = _local_files(top, folder / "src") or (folder / "src" / top).is_dir()
        return Path("src" if is_in_src and not _local_files(top, folder) else "."), where
    while root.parent.name not in ("", "..") and (folder / root.parent / "__init__.py").is_file():
        root = root.parent
    parts = file.with_suffix("").relative_to(root.parent).parts
    if root == file or not all(part.isidentifier() for part in parts):
        return Path("src" if (folder / "src").is_dir() else "."), where
    return root.parent, ".".join(parts)


def attribute_of(owner: object, dotted: str) -> object:
    """None if there is no such thing."""
    for name in dotted.split("."):
        owner = getattr(owner, name, None)
    return owner


def import_source(call: str, name: str, folder: Path | None = None) -> str:
    """Python that gives the object the name `name`, when run in the config's folder."""
    where, _, path = call.rpartition(":")
    first, dot, rest = path.partition(".")
    root, where = _rooted(where, folder) if folder else (Path(), where)
    search = f"import sys; sys.path.append({root.as_posix()!r}){_FROM_HOME}\n" * (root != Path())
    if file := folder and _file_of(where, folder):
        return (
            f"{search}import runpy, sys; sys.path.append({file.parent.as_posix()!r}){_FROM_HOME}\n"
            f"{name} = runpy.run_path({file.as_posix()!r})[{first!r}]{dot}{rest}"
        )
    if rest:
        return f"{search}from {where} import {first}\n{name} = {path}"
    return f"{search}from {where} import {first}" + f" as {name}" * (first != name)


def _file_of(where: str, folder: Path) -> Path | None:
    """The file to load by path: one named so, or the user's own `statistics.py` or the like."""
    if where.endswith(".py"):
        return Path(where)
    is_local = (folder / f"{where}.py").is_file()
    return Path(f"{where}.py") if is_local and _is_taken(where, folder) else None


def _is_taken(name: str, folder: Path) -> bool:
    if name in sys.stdlib_module_names:
        return True
    origin = getattr(sys.modules.get(name), "__file__", None)
    return origin is not None and Path(origin).resolve() not in _local_files(name, folder)


def _local_files(name: str, folder: Path) -> list[Path]:
    files = (folder / f"{name}.py", folder / name / "__init__.py")
    return [file.resolve() for file in files if file.is_file()]


@contextmanager
def _searching_first(folders: list[Path], *names: str) -> Iterator[None]:
    """Afterwards the folders come last, so that the oracles' own imports find nothing in them."""
    home = folders[0]
    shadowing = {name for name in names if _local_files(name, home) and _is_taken(name, home)}

    def remove_shadowed() -> dict[str, ModuleType]:
        loaded = [name for name in sys.modules if name.partition(".")[0] in shadowing]
        return {name: sys.modules.pop(name) for name in loaded}

    ours, theirs = remove_shadowed(), _SET_ASIDE.setdefault(home, {})
    sys.modules.update({n: m for n, m in theirs.items() if n.partition(".")[0] in shadowing})
    entries = [str(folder) for folder in folders]
    sys.path[:0] = entries
    try:
        yield
    finally:
        for entry in entries:
            if entry in sys.path:
                sys.path.remove(entry)
        sys.path += [entry for entry in dict.fromkeys(entries) if entry not in sys.path]
        theirs |= remove_shadowed()
        sys.modules.update(ours)


def _load_file(path: Path) -> ModuleType:
    name = f"{path.stem.replace('.', '_')}_from_{abs(hash(path.resolve()))}"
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
