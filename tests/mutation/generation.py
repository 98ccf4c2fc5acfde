"""Asks mutmut for the mutants."""

import re
from collections import Counter
from pathlib import Path

from mutmut.mutation.file_mutation import create_mutations

from tests.mutation.mutant import SOURCES, Mutant


def all_mutants():
    # mutmut reads its settings from the working folder, which is the temporary copy.
    Path("setup.cfg").write_text("[mutmut]\nsource_paths = harness/inhouse\n")
    files = sorted(SOURCES.keys() - {"__init__.py"})  # which only lists names
    return [mutant for file in files for mutant in _mutants_of(file)]


def _mutants_of(file):
    source = SOURCES[file]
    # mutmut passes over decorated functions, and most roles are decorated.
    undecorated = re.sub(r"(?m)^( *)@", r"\1#", source)
    module, mutations, *_ = create_mutations(file, undecorated)
    starts = [0, *(match.end() for match in re.finditer("\n", source))]
    counts = Counter()
    for mutation in mutations:
        span = mutation.source_span
        before = source[: starts[span.start_line - 1] + span.start_column]
        after = source[starts[span.end_line - 1] + span.end_column :]
        place = f"{file}:{span.start_line}"
        counts[place] += 1
        mutated = before + module.code_for_node(mutation.mutated_node).strip() + after
        yield Mutant(f"{place}#{counts[place]}", file, span.start_line, mutated)
