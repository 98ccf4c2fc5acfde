"""Puts reports on disk, each whole or not at all."""

import os
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile

from harness.errors import UsageError
from harness.result import Run

# Each module has `render(run) -> str`, and is imported only when its format is asked for.
FORMATS = {"json": "json_report", "junit": "junit", "markdown": "markdown", "html": "page"}


def clear_reports(paths: Mapping[str, Path]) -> None:
    """Before a run: remove the reports of an earlier one, and refuse a path that cannot work."""
    claimed: dict[Path, str] = {}

    def clear(name: str, path: Path) -> None:
        if _is_stream(path):
            return
        target = _target(path)
        target.unlink(missing_ok=True)
        TemporaryFile(dir=target.parent).close()
        if claimed.setdefault(target, name) != name:
            raise OSError(f"the {claimed[target]} report goes there too")

    _for_each(paths, clear)


def write_reports(run: Run, paths: Mapping[str, Path]) -> None:
    def write(name: str, path: Path) -> None:
        content = import_module(f"harness.report.{FORMATS[name]}").render(run).encode()
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
            return
        target = _target(path)
        draft = target.with_name(f".harness-{os.getpid()}.tmp")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    _for_each(paths, write)


def _for_each(paths: Mapping[str, Path], action: Callable[[str, Path], None]) -> None:
    """One bad path must not leave the other reports stale or unwritten."""
    problems = []
    # The page is by far the slowest, so a second Ctrl-C is least costly with it last.
    for name in sorted(paths, key=list(FORMATS).index):
        try:
            action(name, paths[name])
        except OSError as error:
            why = error.strerror or error
            problems.append(f"cannot write the {name} report to {paths[name]}: {why}")
    if problems:
        raise UsageError("\n".join(problems))


def _is_stream(path: Path) -> bool:
    # /dev/stdout looks like a regular file when the shell has redirected it to one.
    descriptor = path.parent in (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
    return path.exists() and not path.is_dir() and (descriptor or not path.is_file())


def _target(path: Path) -> Path:
    """The file behind any symbolic links, with its folder made."""
    target = Path(os.path.realpath(path))
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    return target
