"""One change to the in-house code, how it is put in place, and how to tell who reaches it."""

import ast
import difflib
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness import inhouse
from harness.binding.stage import builtin_player

FOLDER = Path(inhouse.__file__).parent
# In the order in which their imports finished, so each comes after those that it needs.
MODULES = {
    Path(module.__file__).name: module
    for name, module in sys.modules.items()
    if name.startswith(inhouse.__name__)
}
SOURCES = {file: (FOLDER / file).read_text(encoding="utf-8") for file in MODULES}
_ORIGINALS = {file: compile(source, FOLDER / file, "exec") for file, source in SOURCES.items()}


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    line: int
    source: str  # of the whole file

    @property
    def diff(self):
        lines = difflib.unified_diff(SOURCES[self.file].split("\n"), self.source.split("\n"), n=0)
        return [f"{line[0]} {line[1:].strip()}" for line in list(lines)[2:] if line[0] in "+-"]

    def is_reached_by(self, lines):
        return not lines.isdisjoint(_statement(self.file, self.line))


def install(mutant=None):
    """Runs every in-house module afresh, with the mutant in place of its original."""
    for file, module in MODULES.items():
        is_mutated = mutant and mutant.file == file
        code = compile(mutant.source, FOLDER / file, "exec") if is_mutated else _ORIGINALS[file]
        exec(code, vars(module))
    builtin_player.cache_clear()


@contextmanager
def lines_reached():
    """Collects each (file, line) of the in-house code that runs."""
    install()  # or a cached function would seem to be reached only by its first caller
    files, lines = {str(FOLDER / file): file for file in MODULES}, set()

    def on_line(frame, event, argument):
        lines.add((files[frame.f_code.co_filename], frame.f_lineno))
        return on_line

    earlier = sys.gettrace()
    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename in files else None)
    try:
        yield lines
    finally:
        sys.settrace(earlier)


@cache
def _statement(file, line):
    """The lines of the innermost statement. Outside any function, those of the whole file."""
    around = [
        node
        for node in ast.walk(_tree(file))
        if isinstance(node, ast.stmt) and node.lineno <= line <= node.end_lineno
    ]
    if any(isinstance(node, ast.FunctionDef) for node in around):
        first, last = around[-1].lineno, around[-1].end_lineno
    else:
        first, last = 1, SOURCES[file].count("\n")
    return {(file, number) for number in range(first, last + 1)}


@cache
def _tree(file):
    return ast.parse(SOURCES[file])
