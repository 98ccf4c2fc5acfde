"""Finds the modules that `harness init` was pointed at, and the tables beside them."""

import os
import re
from pathlib import Path

from harness.binding import synonyms
from harness.binding.entry import is_name
from harness.binding.guessing import Keys
from harness.errors import UsageError

MOST_TABLES = 5
_TABLE_SUFFIXES = (".csv", ".tsv", ".parquet")
_DEFINITION = re.compile(r"^(?:def|class) (\w+)\(?\s*(\w*)", re.MULTILINE)
_NOT_LIBRARY = re.compile(r"\..*|__main__|tests?|test_.*|conftest|setup|venv|site-packages|build")


def modules_in(target: str, folder: Path) -> list[str]:
    """Each as a config in `folder` would name it."""
    dotted = folder / target.replace(".", "/")
    place = Path(target) if Path(target).is_dir() or target.endswith(".py") else dotted
    if place.is_dir() and (files := _promising_files(place)):
        return [_module_name(file, folder) for file in files]
    if target.endswith(".py"):
        if not place.is_file():
            raise UsageError(f"{target}: there is no such file.")
        return [_module_name(place, folder)]
    if not all(map(is_name, target.split("."))):
        raise UsageError(f"{target}: this is no module, .py file or folder with code to check.")
    return [target]


def tables_beside(modules: list[str], folder: Path) -> list[Keys]:
    """The `data`, `time` and `group` keys for each table that has a time column."""
    paths = (m if m.endswith(".py") else m.replace(".", "/") for m in modules)
    homes = dict.fromkeys([*((folder / path).parent for path in paths), folder])
    files = [
        file
        for home in homes
        for pattern in ("*", "data/*")
        for file in sorted(home.glob(pattern))
        if file.suffix.lower() in _TABLE_SUFFIXES
    ]
    tables = ((file, _keys_of(file)) for file in list(dict.fromkeys(files))[:MOST_TABLES])
    return [{"data": _relative(file, folder).as_posix(), **keys} for file, keys in tables if keys]


def _promising_files(place: Path) -> list[Path]:
    """Importing a file runs it, so a folder's files are first read as text."""
    return [
        file
        for file in sorted(place.rglob("*.py"))
        if not any(map(_NOT_LIBRARY.fullmatch, file.relative_to(place).with_suffix("").parts))
        and any(
            synonyms.role_named(name)
            or synonyms.FEATURE_WORDS.search(name)
            or synonyms.TABLE_ARGUMENT.fullmatch(first_parameter)
            for name, first_parameter in _DEFINITION.findall(file.read_text("utf-8", "replace"))
        )
    ]


def _module_name(file: Path, folder: Path) -> str:
    """A dotted name where the file is in a package, so that its relative imports work."""
    path = _relative(file, folder)
    parts = [part for part in path.with_suffix("").parts if part != "__init__"]
    is_importable = len(path.parts) == 1 or (folder / path.parts[0] / "__init__.py").is_file()
    is_dotted = parts and is_importable and all(map(is_name, parts))
    return ".".join(parts) if is_dotted else path.as_posix()


def _relative(file: Path, folder: Path) -> Path:
    return Path(os.path.relpath(file, folder))


def _keys_of(file: Path) -> Keys:
    from harness.data.tables import read_table

    try:
        frame = read_table(file).frame
    except UsageError:
        return {}
    columns = {str(name).strip().lower(): name for name in frame.columns}
    times = [columns[name] for name in synonyms.TIME_COLUMNS if name in columns]
    times += [columns[name] for name in columns if re.search("date|time", name)]
    times += [name for name in frame.columns if frame[name].dtype.kind == "M"]
    if not times:
        return {}
    if not frame[times[0]].duplicated().any():
        return {"time": times[0]}
    groups = [columns[name] for name in synonyms.GROUP_COLUMNS if name in columns]
    groups += [name for name in frame.columns if frame[name].dtype.kind == "O"]
    apart = [name for name in groups if not frame.duplicated([times[0], name]).any()]
    return {"time": times[0], "group": apart[0]} if apart else {"time": times[0]}
